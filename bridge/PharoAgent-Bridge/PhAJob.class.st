"
I run one request in a process of my own, and answer it exactly once: with a result, with the error that ended it, or with where it was when it was interrupted.

The request's timeout applies to each step, so long work that advances is never cut short. What the work writes to the Transcript, and the code that it changes, go out with my answer.
"
Class {
	#name : 'PhAJob',
	#superclass : 'Object',
	#instVars : [
		'bridge',
		'request',
		'priority',
		'process',
		'borrower',
		'operation',
		'answered',
		'stepStarted',
		'stepLimit',
		'stepName',
		'waits',
		'progress',
		'transcript',
		'notes',
		'touches'
	],
	#category : 'PharoAgent-Bridge-Core',
	#package : 'PharoAgent-Bridge',
	#tag : 'Core'
}

{ #category : 'instance creation' }
PhAJob class >> for: aRequest in: aBridge [

	^ self new setRequest: aRequest bridge: aBridge
]

{ #category : 'accessing' }
PhAJob class >> transcriptLimit [

	^ 4000
]

{ #category : 'interrupting' }
PhAJob >> abandon [

	answered := true.
	(PhAProcesses isSaving: process)
		ifTrue: [ PhASession afterStartUp: [ PhAProcesses terminate: process ] ]
		ifFalse: [ process suspend ]
]

{ #category : 'answering' }
PhAJob >> answer: someAssociations [
	"Everything that could fail or hang comes before the claim, so the watchdog can still answer instead."

	| reply |
	answered ifTrue: [ ^ self ].
	reply := self replyWith: someAssociations.
	self claimAnswer ifTrue: [ self send: reply ]
]

{ #category : 'answering' }
PhAJob >> answerVanished [

	answered ifFalse: [ self answer: { (#failure -> (PhAFailure ofKind: #terminated)) } ]
]

{ #category : 'steps' }
PhAJob >> beginStep: aName [

	self beginStep: aName within: [ self timeout ]
]

{ #category : 'steps' }
PhAJob >> beginStep: aName within: millisecondsBlock [

	stepStarted := Time millisecondClockValue.
	waits := PhAWaits new.
	stepLimit := millisecondsBlock.
	stepName := aName
]

{ #category : 'answering' }
PhAJob >> claimAnswer [

	| wasOpen |
	[
	wasOpen := answered not.
	answered := true ] valueUnpreemptively.
	^ wasOpen
]

{ #category : 'answering' }
PhAJob >> describe: anException [

	| failure |
	failure := PhAFailure describe: anException own: self ownPackages.
	(operation isNotNil and: [ operation keepsFailedStack ]) ifTrue: [ PhADebuggee keep: anException of: self in: failure ].
	^ failure
]

{ #category : 'steps' }
PhAJob >> done: aCount of: aTotal [

	progress := Array with: aCount with: aTotal
]

{ #category : 'answering' }
PhAJob >> explainLateness: aFailure [
	"Adds what took the step's time, where that was not its own work."

	waits cause ifNotNil: [ :cause | aFailure at: #heldUp put: { (#cause -> cause). (#hasBegun -> operation isNotNil) } asDictionary ]
]

{ #category : 'accessing' }
PhAJob >> id [

	^ request at: #id
]

{ #category : 'interrupting' }
PhAJob >> interrupt: aReason [
	"The rest runs in a process of its own, since unwinding runs the job's code and may take a while."

	self claimAnswer ifFalse: [ ^ self ].
	process priority: Processor systemBackgroundPriority.
	[ self send: (self replyWith: { (#failure -> (self stopBecause: aReason)) }) ]
		forkAt: PhAConnection priority - 1
		named: 'pharo-agent interrupter'
]

{ #category : 'testing' }
PhAJob >> isActive [

	^ self runsIn: Processor activeProcess
]

{ #category : 'running' }
PhAJob >> lendTo: aProcess [
	"What that process writes and changes counts as mine."

	borrower := aProcess
]

{ #category : 'output' }
PhAJob >> log: aString [
	"One character past the limit tells the reader that the text was cut."

	| room |
	room := self class transcriptLimit + 1 - transcript position.
	room > 0 ifTrue: [ transcript nextPutAll: (aString first: (aString size min: room)) ]
]

{ #category : 'initialization' }
PhAJob >> newProcess [

	^ [ [ self run ] ensure: [ self answerVanished ] ] newProcess
		  name: 'pharo-agent job';
		  priority: priority;
		  yourself
]

{ #category : 'output' }
PhAJob >> note: aString [

	| text |
	text := PhAText limit: aString to: 300.
	(notes size < 10 and: [ (notes includes: text) not ]) ifTrue: [ notes add: text ]
]

{ #category : 'running' }
PhAJob >> operationClass [

	^ PhAOperation named: (request at: #op)
]

{ #category : 'running' }
PhAJob >> ownPackages [

	^ request at: #own ifAbsent: [ #(  ) ]
]

{ #category : 'accessing' }
PhAJob >> priority [

	^ priority
]

{ #category : 'accessing' }
PhAJob >> process [

	^ process
]

{ #category : 'testing' }
PhAJob >> recordsChanges [

	^ operation isNil or: [ operation recordsChanges ]
]

{ #category : 'steps' }
PhAJob >> remainingMilliseconds [

	^ stepLimit value - (Time millisecondsSince: stepStarted)
]

{ #category : 'answering' }
PhAJob >> replyWith: someAssociations [

	| reply |
	PhARecorder default reportShared.
	PhARecorder default report: touches.
	reply := someAssociations asDictionary.
	reply at: #id put: self id.
	transcript position > 0 ifTrue: [ reply at: #transcript put: transcript contents ].
	notes ifNotEmpty: [ reply at: #notes put: notes asArray ].
	^ reply
]

{ #category : 'steps' }
PhAJob >> reportProgress [

	bridge announce: #progress with: {
			(#id -> self id).
			(#step -> stepName).
			(#count -> progress).
			(#remaining -> self remainingMilliseconds) }
]

{ #category : 'running' }
PhAJob >> run [

	self answer: { ((PhAGuard for: self)
			 run: [ #result -> self runOperation ]
			 ifFailed: [ :exception | #failure -> (self describe: exception) ]) }
]

{ #category : 'running' }
PhAJob >> runOperation [

	(PhAPlatform allows: (request at: #op)) ifFalse: [ self error: 'This tool needs Pharo 12 or later' ].
	operation := (self operationClass ifNil: [ self error: 'This bridge has no operation ' , (request at: #op) ])
		             job: self
		             arguments: (request at: #params).
	^ operation run
]

{ #category : 'testing' }
PhAJob >> runsIn: aProcess [

	^ process == aProcess or: [ borrower == aProcess ]
]

{ #category : 'answering' }
PhAJob >> send: aReply [

	bridge forgetJob: self.
	[ bridge send: aReply ] on: Error do: [ :error |
		bridge send: {
				(#id -> self id).
				(#failure -> (PhAFailure describe: error own: #(  ))) } asDictionary ]
]

{ #category : 'initialization' }
PhAJob >> setRequest: aDictionary bridge: aBridge [

	request := aDictionary.
	bridge := aBridge.
	answered := false.
	transcript := WriteStream on: String new.
	notes := OrderedCollection new.
	touches := PhATouches new.
	priority := (self operationClass ifNil: [ PhAOperation ]) priority.
	process := self newProcess.
	self beginStep: nil
]

{ #category : 'running' }
PhAJob >> start [

	process resume
]

{ #category : 'interrupting' }
PhAJob >> stopBecause: aReason [

	| failure |
	failure := PhAFailure ofKind: aReason.
	aReason = #timeout ifTrue: [ self explainLateness: failure ].
	failure at: #step put: stepName.
	failure at: #stack put: ((PhAStack own: self ownPackages) framesFrom: process suspendedContext).
	failure at: #partial put: (operation ifNotNil: [ operation partialResult ]).
	PhAProcesses end: process at: Processor userInterruptPriority.
	^ failure
]

{ #category : 'steps' }
PhAJob >> timeout [

	^ request at: #timeout
]

{ #category : 'accessing' }
PhAJob >> touches [

	^ touches
]

{ #category : 'accessing' }
PhAJob >> waits [

	^ waits
]
