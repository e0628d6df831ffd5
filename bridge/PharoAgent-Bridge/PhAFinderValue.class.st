"
I am an input or the result in an example for Pharo's method finder. Each try gets a copy of its own, so no object of the image is changed.
"
Class {
	#name : 'PhAFinderValue',
	#superclass : 'Object',
	#instVars : [
		'value'
	],
	#category : 'PharoAgent-Bridge-Browsing',
	#package : 'PharoAgent-Bridge',
	#tag : 'Browsing'
}

{ #category : 'instance creation' }
PhAFinderValue class >> of: anObject [

	^ self new setValue: anObject
]

{ #category : 'accessing' }
PhAFinderValue >> className [

	^ (PhAText classOf: value) name
]

{ #category : 'accessing' }
PhAFinderValue >> evaluate [

	^ value isBlock ifTrue: [ value ] ifFalse: [ value veryDeepCopy ]
]

{ #category : 'testing' }
PhAFinderValue >> isPlain [
	"Whether a copy shares nothing with the rest of the image."

	^ value isBlock or: [ self isPlain: value depth: 20 ]
]

{ #category : 'private' }
PhAFinderValue >> isPlain: anObject depth: aCount [

	aCount = 0 ifTrue: [ ^ false ].
	anObject isAssociation ifTrue: [ ^ self isPlain: { anObject key. anObject value } depth: aCount - 1 ].
	anObject isDictionary ifTrue: [ ^ self isPlain: anObject associations depth: aCount - 1 ].
	anObject isCollection ifTrue: [
		^ anObject isString or: [ anObject isInterval or: [ (anObject isKindOf: CompiledCode) not and: [ anObject allSatisfy: [ :each | self isPlain: each depth: aCount - 1 ] ] ] ] ].
	^ #( UndefinedObject Boolean Number Character Point Rectangle Color Duration DateAndTime Timespan Time ) anySatisfy: [ :name |
		  anObject isKindOf: (PhAPlatform classNamed: name) ]
]

{ #category : 'initialization' }
PhAFinderValue >> setValue: anObject [

	value := anObject
]
