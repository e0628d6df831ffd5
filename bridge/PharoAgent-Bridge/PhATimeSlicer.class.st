"
I let several jobs share the processor, and never switch away from one that is halfway through a change to code, or has just taken a lock.

Pharo has no lock on its classes, its packages or its changes file. And whenever a more urgent process wakes, the VM sends the one that ran to the back of its queue, wherever it stood. So while jobs overlap I turn that off, and the watchdog has me end each turn instead. A job that runs alone is scheduled as in any image.
"
Class {
	#name : 'PhATimeSlicer',
	#superclass : 'Object',
	#instVars : [
		'isOn',
		'didYield',
		'lockedSince',
		'holdUps'
	],
	#category : 'PharoAgent-Bridge-Core',
	#package : 'PharoAgent-Bridge',
	#tag : 'Core'
}

{ #category : 'switching' }
PhATimeSlicer >> adaptTo: someJobs [
	"Jobs of the other priorities only read."

	(someJobs count: [ :each | each priority = PhAOperation priority ]) > 1
		ifTrue: [ self start ]
		ifFalse: [ self stop ]
]

{ #category : 'private' }
PhATimeSlicer >> endTurnIn: aProcessList [

	| process change |
	process := aProcessList first.
	change := PhACodeChange outermostIn: process suspendedContext.
	(change isNotNil and: [ self yieldsAfter: change ]) ifTrue: [ holdUps add: (PhAHoldUp by: change in: aProcessList) ].
	(change ifNil: [ self newLockIn: process suspendedContext ])
		ifNil: [ process suspend; resume ]
		ifNotNil: [ :frame | self yieldAfter: frame ]
]

{ #category : 'slicing' }
PhATimeSlicer >> endTurns [

	holdUps := OrderedCollection new.
	isOn ifFalse: [ ^ self ].
	lockedSince keysAndValuesRemove: [ :frame :since | frame isDead ].
	Processor lowestPriority to: Processor activePriority - 1 do: [ :priority |
		| queue |
		queue := Processor waitingProcessesAt: priority.
		(queue isEmpty or: [ queue first == queue last ]) ifFalse: [ self endTurnIn: queue ] ]
]

{ #category : 'slicing' }
PhATimeSlicer >> holdUpOf: aJob [
	"What kept it from its turn when I last ended turns, or nil."

	^ holdUps detect: [ :each | each delays: aJob ] ifNone: [ nil ]
]

{ #category : 'initialization' }
PhATimeSlicer >> initialize [

	super initialize.
	isOn := false.
	lockedSince := IdentityDictionary new
]

{ #category : 'private' }
PhATimeSlicer >> isLock: aContext [

	(aContext isBlockContext not and: [ aContext selector = #critical: ]) ifFalse: [ ^ false ].
	^ { Semaphore. Mutex. Monitor } anySatisfy: [ :each | (PhAText classOf: aContext receiver) includesBehavior: each ]
]

{ #category : 'private' }
PhATimeSlicer >> isNew: aLock [
	"One that is held for longer may never be given back."

	^ (Time millisecondsSince: (lockedSince at: aLock ifAbsentPut: [ Time millisecondClockValue ])) < 1000
]

{ #category : 'private' }
PhATimeSlicer >> newLockIn: aContext [
	"A change that met a lock, such as the symbol table's or Epicea's, would wait there half done while the others ran."

	^ (aContext stackOfSize: 1000) reversed detect: [ :each | (self isLock: each) and: [ self isNew: each ] ] ifNone: [ nil ]
]

{ #category : 'switching' }
PhATimeSlicer >> start [

	isOn ifTrue: [ ^ self ].
	didYield := PhAPlatform preemptionYields: false.
	isOn := true
]

{ #category : 'switching' }
PhATimeSlicer >> stop [

	isOn ifFalse: [ ^ self ].
	isOn := false.
	lockedSince := IdentityDictionary new.
	PhAPlatform preemptionYields: didYield
]

{ #category : 'private' }
PhATimeSlicer >> yieldAfter: aContext [
	"A loop of changes is hardly ever found between two of them. So it gets a frame that yields, as a debugger puts one in to end a step."

	(self yieldsAfter: aContext) ifFalse: [ aContext insertSender: (Context contextEnsure: [ Processor yield ]) ]
]

{ #category : 'private' }
PhATimeSlicer >> yieldsAfter: aContext [

	^ PhAStepper isTrap: aContext sender
]
