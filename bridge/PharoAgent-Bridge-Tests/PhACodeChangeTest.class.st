"
I test that in this Pharo each kind of change to code can be told from the stack, and that a turn can end after one.
"
Class {
	#name : 'PhACodeChangeTest',
	#superclass : 'PhACodeTestCase',
	#category : 'PharoAgent-Bridge-Tests-Editing',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Editing'
}

{ #category : 'private' }
PhACodeChangeTest >> answerAndYield: anObject [

	PhATimeSlicer new yieldAfter: thisContext.
	^ anObject
]

{ #category : 'private' }
PhACodeChangeTest >> assertSeenDuring: aBlock [

	| verdicts |
	verdicts := Set new.
	Object codeChangeAnnouncer
		when: MethodAdded , MethodRemoved , MethodRecategorized , ClassAdded , ClassRemoved , ClassRenamed , ClassCommented , ClassModifiedClassDefinition
		do: [ verdicts add: (PhACodeChange outermostIn: thisContext) isNotNil ]
		for: self.
	aBlock ensure: [ Object codeChangeAnnouncer unsubscribe: self ].
	self assert: verdicts asArray equals: #( true )
]

{ #category : 'tests' }
PhACodeChangeTest >> testATurnEndsWhenItsChangeReturns [

	| hasRun |
	hasRun := false.
	[ hasRun := true ] fork.
	self assert: (self answerAndYield: 7) equals: 7.
	self assert: hasRun
]

{ #category : 'tests' }
PhACodeChangeTest >> testChangesToClassesAreSeen [

	| box |
	self assertSeenDuring: [ PhAInstaller installClass: (self classNamed: 'PhABox' under: 'Object' variables: #(  )) ].
	box := PhAPlatform classNamed: #PhABox.
	self assertSeenDuring: [ box addInstVarNamed: 'lid' ].
	self assertSeenDuring: [ box comment: 'A box' ].
	self assertSeenDuring: [ box rename: #PhACrate ].
	self assertSeenDuring: [ box removeFromSystem ]
]

{ #category : 'tests' }
PhACodeChangeTest >> testChangesToMethodsAreSeen [

	| box |
	box := self installBox.
	{ box. box class } do: [ :side |
		self assertSeenDuring: [ side compile: 'height ^ 2' classified: 'accessing' ].
		self assertSeenDuring: [ side classify: #height under: 'measuring' ].
		self assertSeenDuring: [ side removeSelector: #height ] ]
]

{ #category : 'tests' }
PhACodeChangeTest >> testOtherWorkIsNoChange [

	| box |
	box := self installBox.
	box class compile: 'addAll: aBlock ^ aBlock value' classified: 'adding'.
	self deny: (box perform: #addAll: with: [ (PhACodeChange outermostIn: thisContext) isNotNil ]).
	box methodsDo: [ :each | self deny: (PhACodeChange outermostIn: thisContext) isNotNil ]
]
