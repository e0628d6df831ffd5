"
I am what the announcements have told of one definition's earlier state: all of it, or some of its fields. The first word on each wins.

My cause tells the keeper where a change was not meant as an edit: a Monticello load, or Pharo rewriting the sender of a deprecated method.
"
Class {
	#name : 'PhATouch',
	#superclass : 'Object',
	#instVars : [
		'reference',
		'isKnown',
		'before',
		'oldFields',
		'cause'
	],
	#category : 'PharoAgent-Bridge-Code',
	#package : 'PharoAgent-Bridge',
	#tag : 'Code'
}

{ #category : 'accessing' }
PhATouch class >> keyFor: aReference [

	| kind |
	kind := aReference at: #kind.
	kind = 'class' ifTrue: [ ^ (aReference at: #name) asString ].
	kind = 'package' ifTrue: [ ^ 'package ' , (aReference at: #name) ].
	^ (aReference at: #className) , ((aReference at: #side) = 'class' ifTrue: [ ' class>>' ] ifFalse: [ '>>' ]) , (aReference at: #selector)
]

{ #category : 'instance creation' }
PhATouch class >> of: aReference [

	^ self new setReference: aReference
]

{ #category : 'converting' }
PhATouch >> asChange [

	| after |
	after := PhADefinitions at: reference.
	^ {
		  (#key -> (self class keyFor: reference)).
		  (#before -> ((isKnown ifTrue: [ before ] ifFalse: [ after ]) ifNotNil: [ :old | old copy addAll: oldFields; yourself ])).
		  (#after -> after).
		  (#cause -> cause) } asDictionary
]

{ #category : 'recording' }
PhATouch >> had: aField value: aBlock [

	isKnown ifFalse: [ oldFields at: aField ifAbsentPut: [ aBlock on: Error do: [ :error | ^ self ] ] ]
]

{ #category : 'recording' }
PhATouch >> noteCause [

	| context class |
	cause := #edit.
	context := thisContext.
	[ context isNil ] whileFalse: [
		class := PhAText classOf: context receiver.
		(class includesBehavior: MCPackageLoader) ifTrue: [ ^ cause := #load ].
		(class includesBehavior: PhAPlatform deprecation) ifTrue: [ ^ cause := #deprecation ].
		context := context sender ]
]

{ #category : 'initialization' }
PhATouch >> setReference: aDictionary [

	reference := aDictionary.
	isKnown := false.
	oldFields := Dictionary new
]

{ #category : 'recording' }
PhATouch >> was: aBlock [
	"Pharo has already half dismantled a removed class, so reading it may fail. It must not fail the removal."

	isKnown ifTrue: [ ^ self ].
	before := aBlock on: Error do: [ :error | ^ self ].
	isKnown := true
]
