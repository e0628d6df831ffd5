"
I read the latest changes to code from Epicea's log, and leave out those that a load made. An image may have no Epicea.
"
Class {
	#name : 'PhARecentChanges',
	#superclass : 'Object',
	#instVars : [
		'log'
	],
	#category : 'PharoAgent-Bridge-Context',
	#package : 'PharoAgent-Bridge',
	#tag : 'Context'
}

{ #category : 'private' }
PhARecentChanges >> changeIn: anEntry [

	| event |
	event := anEntry content.
	(event isEpMethodChange or: [ event isEpClassChange or: [ event isEpTraitChange ] ]) ifFalse: [ ^ nil ].
	(self isLoaded: anEntry) ifTrue: [ ^ nil ].
	^ {
		  (#key -> (event behaviorAffectedName asString , (event isEpMethodChange ifTrue: [ '>>' , event methodAffectedSelector ] ifFalse: [ '' ]))).
		  (#verb -> (self verbOf: event)) } asDictionary
]

{ #category : 'accessing' }
PhARecentChanges >> head [

	^ log ifNotNil: [ log headReference printString ]
]

{ #category : 'initialization' }
PhARecentChanges >> initialize [

	super initialize.
	log := (PhAPlatform classNamed: #EpMonitor) ifNotNil: [ :monitor | monitor current log ]
]

{ #category : 'private' }
PhARecentChanges >> isLoaded: anEntry [

	| trigger |
	trigger := log triggererReferenceOf: anEntry ifPresent: [ :reference | reference ] ifAbsent: [ ^ false ].
	^ log entryFor: trigger ifPresent: [ :each | each content class name = #EpMonticelloVersionsLoad ] ifAbsent: [ false ]
]

{ #category : 'accessing' }
PhARecentChanges >> since: aHead [
	"Newest first. Epicea keeps no times."

	| changes left |
	log ifNil: [ ^ #(  ) ].
	changes := OrderedCollection new.
	left := 40.
	log priorEntriesFromHeadDo: [ :entry |
		((left := left - 1) < 0 or: [ (log referenceTo: entry) printString = aHead ]) ifTrue: [ ^ changes asArray ].
		(self changeIn: entry) ifNotNil: [ :change | changes add: change ] ].
	^ changes asArray
]

{ #category : 'changes' }
PhARecentChanges >> verbOf: anEvent [

	(anEvent class name endsWith: 'Addition') ifTrue: [ ^ #added ].
	^ (anEvent class name endsWith: 'Removal') ifTrue: [ #removed ] ifFalse: [ #changed ]
]
