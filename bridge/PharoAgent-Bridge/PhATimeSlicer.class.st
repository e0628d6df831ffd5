"
I let several jobs share the processor, and never switch away from one that is halfway through a change to code.

Pharo has no lock on its classes, its packages or its changes file. And whenever a more urgent process wakes, the VM sends the one that ran to the back of its queue, wherever it stood. So while jobs overlap I turn that off, and the watchdog has me end each turn instead. A job that runs alone is scheduled as in any image.
"
Class {
	#name : 'PhATimeSlicer',
	#superclass : 'Object',
	#instVars : [
		'isOn',
		'didYield'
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
PhATimeSlicer >> endTurnAt: aPriority [
	"Answers false where the turn has to go on."

	| queue process |
	queue := Processor waitingProcessesAt: aPriority.
	(queue isEmpty or: [ queue first == queue last ]) ifTrue: [ ^ true ].
	process := queue first.
	(PhACodeChange isUnderWayIn: process suspendedContext) ifTrue: [ ^ false ].
	process suspend; resume.
	^ true
]

{ #category : 'slicing' }
PhATimeSlicer >> endTurns [
	"A loop that compiles is seldom between two changes, so it is looked at again every millisecond."

	| waiting |
	waiting := Processor lowestPriority to: Processor activePriority - 1.
	50 timesRepeat: [
		isOn ifFalse: [ ^ self ].
		waiting := waiting reject: [ :each | self endTurnAt: each ].
		waiting ifEmpty: [ ^ self ].
		(Delay forMilliseconds: 1) wait ]
]

{ #category : 'initialization' }
PhATimeSlicer >> initialize [

	super initialize.
	isOn := false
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
	PhAPlatform preemptionYields: didYield
]
