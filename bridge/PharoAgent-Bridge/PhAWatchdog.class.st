"
I interrupt a job that outlasts its step or recurses without end, and tell the keeper that the others are still alive. I sleep while there is no job.

A hog is a process that outranks the jobs and never rests. No job would run again, so it is ended when it has cost one its whole time.
"
Class {
	#name : 'PhAWatchdog',
	#superclass : 'Object',
	#instVars : [
		'bridge',
		'wakeUp',
		'process',
		'lastReport',
		'hog',
		'hogTicks'
	],
	#category : 'PharoAgent-Bridge-Core',
	#package : 'PharoAgent-Bridge',
	#tag : 'Core'
}

{ #category : 'instance creation' }
PhAWatchdog class >> on: aBridge [

	^ self new setBridge: aBridge
]

{ #category : 'running' }
PhAWatchdog >> check: aJob [

	(PhAProcesses isTooDeep: aJob process) ifTrue: [ ^ aJob interrupt: #recursion ].
	aJob remainingMilliseconds > 0 ifTrue: [ ^ self ].
	(self isStarved: aJob) ifTrue: [ self endHogFor: aJob ].
	aJob interrupt: #timeout
]

{ #category : 'hogs' }
PhAWatchdog >> endHogFor: aJob [

	aJob note: ('A background process at priority {1} kept everything else from running, and was ended in {2}' format: {
				 hog priority.
				 hog suspendedContext method printString }).
	PhASymbolLock suspendOutside: hog.
	hog := nil
]

{ #category : 'hogs' }
PhAWatchdog >> isStarved: aJob [

	^ hog isNotNil and: [ hogTicks >= 5 and: [ hog priority > aJob process priority and: [ PhABridge hasWindow not ] ] ]
]

{ #category : 'hogs' }
PhAWatchdog >> readyProcessAboveJobs [

	PhAConnection priority - 1 to: PhAOperation priority + 1 by: -1 do: [ :priority |
		(Processor waitingProcessesAt: priority) do: [ :each |
			(bridge jobs anySatisfy: [ :job | job process == each ]) ifFalse: [ ^ each ] ] ].
	^ nil
]

{ #category : 'private' }
PhAWatchdog >> reportProgress [

	(Time millisecondsSince: lastReport) < 500 ifTrue: [ ^ self ].
	lastReport := Time millisecondClockValue.
	bridge jobs do: [ :job | job reportProgress ]
]

{ #category : 'initialization' }
PhAWatchdog >> setBridge: aBridge [

	bridge := aBridge.
	wakeUp := Semaphore new.
	lastReport := 0.
	hogTicks := 0
]

{ #category : 'running' }
PhAWatchdog >> start [
	"With no watchdog no timeout would work, so it outlasts an error."

	process := [ [ [ self tick ] on: Error do: [ :error | PhAErrorHandler report: error ] ] repeat ]
		           forkAt: PhAConnection priority
		           named: 'pharo-agent watchdog'
]

{ #category : 'running' }
PhAWatchdog >> stop [

	process terminate
]

{ #category : 'running' }
PhAWatchdog >> tick [

	[ bridge jobs isEmpty ] whileTrue: [
		hog := nil.
		wakeUp wait ].
	(Delay forMilliseconds: 50) wait.
	self watchForHog.
	bridge jobs do: [ :job | self check: job ].
	bridge slicer endTurns.
	bridge jobs do: [ :job | job waits count: (bridge slicer holdUpOf: job) ].
	self reportProgress
]

{ #category : 'running' }
PhAWatchdog >> wake [

	wakeUp signal
]

{ #category : 'hogs' }
PhAWatchdog >> watchForHog [

	| ready |
	ready := self readyProcessAboveJobs.
	ready = hog ifFalse: [ hogTicks := 0 ].
	hog := ready.
	hogTicks := hogTicks + 1
]
