"
I am what the announcements have told of one definition's earlier state: all of it, or some of its fields. The first word on each wins.
My cause tells the keeper where a change was not meant as an edit: a Monticello load, or Pharo rewriting the sender of a deprecated method. Discarding or merging in Iceberg is an edit.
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
PhATouch class >> classNameIn: aReference [

	^ (aReference at: #className ifAbsent: [ aReference at: #name ]) asString
]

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
	"The two states are read apart, because JSON cannot hold one list twice."

	| old |
	old := isKnown ifTrue: [ before ] ifFalse: [ PhADefinitions at: reference ].
	^ {
		  (#key -> (self class keyFor: reference)).
		  (#before -> (old ifNotNil: [ old copy addAll: oldFields; yourself ])).
		  (#after -> (PhADefinitions at: reference)).
		  (#cause -> cause) } asDictionary
]

{ #category : 'recording' }
PhATouch >> causeOfActiveProcess [

	| context found |
	found := #edit.
	context := thisContext.
	[ context isNil ] whileFalse: [
		| class |
		class := PhAText classOf: context receiver.
		(class includesBehavior: PhAPlatform deprecation) ifTrue: [ ^ #deprecation ].
		(self isLoader: class) ifTrue: [ found := #load ].
		class name = #IceWorkingCopy ifTrue: [
			context selector = #checkout: ifTrue: [ ^ #load ].
			context selector = #loadChangesInWorkingCopy: ifTrue: [ found := #edit ] ].
		context := context sender ].
	^ found
]

{ #category : 'accessing' }
PhATouch >> className [

	^ self class classNameIn: reference
]

{ #category : 'recording' }
PhATouch >> had: aField value: aBlock [

	isKnown ifFalse: [ oldFields at: aField ifAbsentPut: [ aBlock on: Error do: [ :error | ^ self ] ] ]
]

{ #category : 'testing' }
PhATouch >> isLoader: aClass [

	^ (aClass includesBehavior: MCPackageLoader) or: [ (aClass includesBehavior: MCVersionLoader) or: [ aClass name = #Metacello ] ]
]

{ #category : 'recording' }
PhATouch >> noteCause [
	"A rewrite of a method that has just been edited must not take the edit with it."

	| latest |
	latest := self causeOfActiveProcess.
	(cause = #edit and: [ latest = #deprecation ]) ifFalse: [ cause := latest ]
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
