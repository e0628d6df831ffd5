"
I answer what a person at the image would see, for the context: its windows, its latest changes, its repositories and the tests that were last run in the IDE.

I run for every prompt, so I read only what is in memory, and outrank the work that may keep the image busy. A part that cannot be read is answered empty, with its fault.
"
Class {
	#name : 'PhAView',
	#superclass : 'PhAQuery',
	#instVars : [
		'faults'
	],
	#classInstVars : [
		'lastTested'
	],
	#category : 'PharoAgent-Bridge-Context',
	#package : 'PharoAgent-Bridge',
	#tag : 'Context'
}

{ #category : 'class initialization' }
PhAView class >> initialize [

	(PhAPlatform classNamed: #TestSuiteEnded) ifNotNil: [ :ended |
		(PhAPlatform classNamed: #TestCase) historyAnnouncer
			unsubscribe: self;
			when: ended send: #testsEnded: to: self ]
]

{ #category : 'accessing' }
PhAView class >> lastTested [

	^ lastTested
]

{ #category : 'accessing' }
PhAView class >> operationName [

	^ 'view'
]

{ #category : 'accessing' }
PhAView class >> priority [

	^ Processor highIOPriority - 1
]

{ #category : 'private' }
PhAView class >> testsEnded: anAnnouncement [
	"SUnit tells of each class on its own. Those that end within a moment of each other were one run."

	| now |
	anAnnouncement testResult isBehavior ifFalse: [ ^ self ].
	now := DateAndTime now.
	(lastTested isNil or: [ now - lastTested key > 1 second ]) ifTrue: [ lastTested := now -> Set new ].
	lastTested key: now.
	lastTested value add: anAnnouncement testResult name
]

{ #category : 'private' }
PhAView class >> titleOf: aWindow [

	^ PhAText limit: (aWindow labelString ifNil: [ '' ]) to: 200
]

{ #category : 'windows' }
PhAView >> focused [

	^ PhAPlatform focusedWindow ifNotNil: [ :window | self class titleOf: window ]
]

{ #category : 'repositories' }
PhAView >> modifiedIn: aRepository [

	^ (aRepository workingCopy packages asArray select: [ :each | each isDirty ] thenCollect: [ :each | each name ]) sorted
]

{ #category : 'private' }
PhAView >> read: aBlock else: aValue [

	^ aBlock on: Error do: [ :error |
		  faults add: (PhAFailure messageOf: error).
		  aValue ]
]

{ #category : 'repositories' }
PhAView >> repositories [

	^ ((PhAPlatform classNamed: #IceRepository) ifNil: [ ^ #(  ) ]) registry asArray
		  select: [ :each | each location isNotNil ]
		  thenCollect: [ :each |
			  {
				  (#name -> each name).
				  (#location -> each location fullName).
				  (#modified -> (self modifiedIn: each)) } asDictionary ]
]

{ #category : 'running' }
PhAView >> run [

	faults := OrderedCollection new.
	^ {
		  (#windows -> (self read: [ PhAPlatform windows collect: [ :each | self class titleOf: each ] ] else: #(  ))).
		  (#focused -> (self read: [ self focused ] else: nil)).
		  (#changes -> (self read: [ PhARecentChanges new since: (self at: #since) ] else: #(  ))).
		  (#head -> (self read: [ PhARecentChanges new head ] else: nil)).
		  (#tests -> (self read: [ self tests ] else: nil)).
		  (#repositories -> (self read: [ self repositories ] else: #(  ))).
		  (#layers -> (AgentContextLayer all collect: [ :each | each name ])).
		  (#faults -> faults asArray) } asDictionary
]

{ #category : 'tests' }
PhAView >> tests [
	"SUnit forgets a class's results when one of its methods changes."

	| run classes passed failed |
	run := self class lastTested ifNil: [ ^ nil ].
	classes := (run value sorted collect: [ :each | PhAPlatform classNamed: each ]) copyWithout: nil.
	passed := classes inject: 0 into: [ :sum :each | sum + (each history at: #passed) size ].
	failed := classes flatCollect: [ :class |
		          ((class history at: #failures) , (class history at: #errors)) sorted collect: [ :each | class name , '>>' , each ] ].
	^ { (#time -> (run key - DateAndTime unixEpoch) asMilliSeconds). (#passed -> passed). (#failed -> failed) } asDictionary
]
