"
I test that each kind of change to code can be told from the stack in this Pharo.
"
Class {
	#name : 'PhACodeChangeTest',
	#superclass : 'PhACodeTestCase',
	#category : 'PharoAgent-Bridge-Tests-Editing',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Editing'
}

{ #category : 'private' }
PhACodeChangeTest >> assertSeenDuring: aBlock [

	| verdicts |
	verdicts := Set new.
	Object codeChangeAnnouncer
		when: MethodAdded , MethodRemoved , MethodRecategorized , ClassAdded , ClassRemoved , ClassRenamed , ClassCommented , ClassModifiedClassDefinition
		do: [ verdicts add: (PhACodeChange isUnderWayIn: thisContext) ]
		for: self.
	aBlock ensure: [ Object codeChangeAnnouncer unsubscribe: self ].
	self assert: verdicts asArray equals: #( true )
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
	self deny: (box perform: #addAll: with: [ PhACodeChange isUnderWayIn: thisContext ]).
	box methodsDo: [ :each | self deny: (PhACodeChange isUnderWayIn: thisContext) ]
]
