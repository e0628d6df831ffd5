"
I am the stack of a failed script or test, copied while the real one still stands. That one then unwinds as it would without me, so tearDown runs and locks are released. Only a halt in a script holds its ensure: blocks back, since it was put there to stop.

Blocks still point at the real contexts, so those become the copies when the stack is first used.
"
Class {
	#name : 'PhAStackCopy',
	#superclass : 'Object',
	#instVars : [
		'originals',
		'copies',
		'variables',
		'testCase',
		'testState',
		'environment',
		'isCleanedUp'
	],
	#category : 'PharoAgent-Bridge-Debugging',
	#package : 'PharoAgent-Bridge',
	#tag : 'Debugging'
}

{ #category : 'accessing' }
PhAStackCopy class >> depthLimit [

	^ 20000
]

{ #category : 'private' }
PhAStackCopy class >> isEntry: aContext [

	^ aContext isBlockContext not and: [ aContext method isDoIt or: [ aContext selector = #callUserCode: or: [ self isTest: aContext ] ] ]
]

{ #category : 'testing' }
PhAStackCopy class >> isTest: aContext [

	^ aContext selector = #runCase and: [ (PhAText classOf: aContext receiver) canUnderstand: #performTest ]
]

{ #category : 'instance creation' }
PhAStackCopy class >> of: anException [
	"Nil where the failure is in no script, handler or test, or its stack is too large to keep."

	| contexts last |
	contexts := (PhAPlatform signalContextOf: anException) stackOfSize: self depthLimit.
	last := contexts findLast: [ :each | self isEntry: each ].
	(last = 0 or: [ contexts size = self depthLimit or: [ anException isKindOf: OutOfMemory ] ]) ifTrue: [ ^ nil ].
	^ self new setContexts: (contexts first: last) asArray halted: (anException isKindOf: Halt)
]

{ #category : 'accessing' }
PhAStackCopy >> environment [
	"SUnit's, for a test. A process holds it only weakly, so whoever revives me must keep it."

	^ environment
]

{ #category : 'testing' }
PhAStackCopy >> isCleanedUp [

	^ isCleanedUp
]

{ #category : 'private' }
PhAStackCopy >> leaveCleanUpToCopies: aBoolean [
	"Each ensure: block is to run once, so one of the two stacks takes it for done."

	isCleanedUp := aBoolean not and: [ self needsUnwinding ].
	(self pendingIn: (aBoolean ifTrue: [ originals ] ifFalse: [ copies ])) do: [ :each | each unwindComplete: true ]
]

{ #category : 'testing' }
PhAStackCopy >> needsUnwinding [

	^ (self pendingIn: copies) isNotEmpty
]

{ #category : 'private' }
PhAStackCopy >> pendingIn: someContexts [

	^ someContexts select: [ :each | each isUnwindContext and: [ each unwindComplete isNil ] ]
]

{ #category : 'reviving' }
PhAStackCopy >> reviveOn: aContext [
	"Puts the stack on top of aContext, which is in the active process. SUnit has cleared the test's variables since."

	originals elementsForwardIdentityTo: copies copyHash: false.
	copies last privSender: aContext.
	PhAPlatform variablesOf: Processor activeProcess put: variables.
	(PhABinding allIn: copies) do: [ :each | each endWithItsBlock ].
	testCase ifNotNil: [ testCase copyFrom: testState ]
]

{ #category : 'initialization' }
PhAStackCopy >> setContexts: someContexts halted: isHalted [

	originals := someContexts.
	copies := someContexts collect: [ :each | each copy ].
	copies overlappingPairsDo: [ :callee :caller | callee privSender: caller ].
	copies last privSender: nil.
	variables := PhAPlatform variablesOf: Processor activeProcess.
	(self class isTest: someContexts last) ifTrue: [
		testCase := someContexts last receiver.
		environment := CurrentExecutionEnvironment value.
		testState := testCase shallowCopy ].
	self leaveCleanUpToCopies: (isHalted and: [ testCase isNil ])
]

{ #category : 'accessing' }
PhAStackCopy >> testCase [

	^ testCase
]
