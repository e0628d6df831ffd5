"
I interrupt a job that outlasts its step or recurses without end, and tell the keeper that the others are still alive. I sleep while there is no job.
"
Class {
	#name : 'PhAWatchdog',
	#superclass : 'Object',
	#instVars : [
		'bridge',
		'wakeUp',
		'process',
		'lastReport'
	],
	#category : 'PharoAgent-Bridge-Core',
	#package : 'PharoAgent-Bridge',
	#tag : 'Core'
}

{ #category : 'accessing' }
PhAWatchdog class >> depthLimit [

	^ 500000
]

{ #category : 'instance creation' }
PhAWatchdog class >> on: aBridge [

	^ self new setBridge: aBridge
]

{ #category : 'running' }
PhAWatchdog >> check: aJob [

	aJob remainingMilliseconds <= 0 ifTrue: [ ^ aJob interrupt: #timeout ].
	(self isTooDeep: aJob process) ifTrue: [ aJob interrupt: #recursion ]
]

{ #category : 'testing' }
PhAWatchdog >> isTooDeep: aProcess [

	| context |
	context := aProcess suspendedContext.
	self class depthLimit timesRepeat: [
		context ifNil: [ ^ false ].
		context := context sender ].
	^ true
]

{ #category : 'initialization' }
PhAWatchdog >> setBridge: aBridge [

	bridge := aBridge.
	wakeUp := Semaphore new.
	lastReport := 0
]

{ #category : 'running' }
PhAWatchdog >> start [

	process := [ [ self tick ] repeat ] forkAt: PhAConnection priority named: 'pharo-agent watchdog'
]

{ #category : 'running' }
PhAWatchdog >> stop [

	process terminate
]

{ #category : 'running' }
PhAWatchdog >> tick [

	bridge jobs ifEmpty: [ wakeUp wait ].
	(Delay forMilliseconds: 50) wait.
	bridge jobs do: [ :job | self check: job ].
	(Time millisecondsSince: lastReport) < 500 ifTrue: [ ^ self ].
	lastReport := Time millisecondClockValue.
	bridge jobs do: [ :job | job reportProgress ]
]

{ #category : 'running' }
PhAWatchdog >> wake [

	wakeUp isEmpty ifFalse: [ wakeUp signal ]
]
