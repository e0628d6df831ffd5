"
I am a script or a test that stands still in a process of its own, until a job lets it run or steps it.

It runs under a PhAGuard, for as long as that job may take. An error stops it where it was raised, and the job's timeout pauses it. My state says why it stands: #error, #breakpoint, #step, #timeout, or for good #finished, #recursion or #terminated.
"
Class {
	#name : 'PhADebuggee',
	#superclass : 'Object',
	#instVars : [
		'process',
		'runner',
		'job',
		'stopped',
		'copy',
		'testCase',
		'environment',
		'exception',
		'failure',
		'state',
		'result',
		'isCleanedUp',
		'hasFailed',
		'origin'
	],
	#category : 'PharoAgent-Bridge-Debugging',
	#package : 'PharoAgent-Bridge',
	#tag : 'Debugging'
}

{ #category : 'instance creation' }
PhADebuggee class >> keep: anException of: aJob in: aFailure [
	"Called while the exception's stack is still there. Adds the handle to the failure."

	PhADebug isAvailable ifFalse: [ ^ self ].
	(PhAHandles stacks entries count: [ :each | each target origin = aJob id ]) < self limitPerJob ifFalse: [ ^ self ].
	(PhAStackCopy of: anException) ifNotNil: [ :copy |
		aFailure at: #handle put: (PhAHandles stacks nameFor: (self new setCopy: copy exception: anException origin: aJob id)) ]
]

{ #category : 'accessing' }
PhADebuggee class >> limitPerJob [
	"So that a run of many failing tests does not push out every other stack."

	^ 8
]

{ #category : 'running' }
PhADebuggee >> abandon [
	"The image was saved while I ran."

	runner ifNil: [ ^ self ].
	(PhAProcesses isSaving: runner)
		ifTrue: [ PhASession afterStartUp: [ PhAProcesses abandon: runner ] ]
		ifFalse: [ PhAProcesses abandon: runner ]
]

{ #category : 'private' }
PhADebuggee >> await: aProcess [

	| ending |
	self stand: nil.
	stopped := Semaphore new.
	runner := aProcess.
	job ifNotNil: [ job lendTo: process ].
	[ ending := PhAProcesses run: aProcess until: stopped upToMilliseconds: (job ifNil: [ 1000 ] ifNotNil: [ job timeout + 100 ]) ]
		ensure: [ self takeBackFrom: aProcess because: (ending ifNil: [ #timeout ]) ]
]

{ #category : 'private' }
PhADebuggee >> claimEnvironment [
	"Mock libraries ask SUnit's environment for the running test, and it has no setter for that. The stacks of one run share an environment, so each claims it in turn."

	(environment class hasSlotNamed: #testCase) ifTrue: [ environment instVarNamed: #testCase put: testCase ]
]

{ #category : 'private' }
PhADebuggee >> cutBackToException [
	"Drops the frames that looked for a handler. Going on then resumes the exception, and sends again a message that was not understood."

	hasFailed := hasFailed or: [ (exception isKindOf: Halt) not ].
	(exception isKindOf: MessageNotUnderstood) ifTrue: [ PhAPlatform resendOnResume: exception ].
	(exception isKindOf: PhABreak) ifFalse: [ ^ process suspendedContext: ((PhAPlatform signalContextOf: exception) push: nil; yourself) ].
	state := #breakpoint.
	self enter: (exception frame push: nil; yourself)
]

{ #category : 'running' }
PhADebuggee >> drop [
	"One that a job is running stays with that job."

	self isInUse ifTrue: [ ^ self ].
	(copy isNotNil and: [ copy needsUnwinding ]) ifTrue: [ self revive ].
	self unwind
]

{ #category : 'private' }
PhADebuggee >> enter: aContext [

	process
		suspendedContext: aContext;
		stepToSendOrReturn
]

{ #category : 'accessing' }
PhADebuggee >> exception [

	^ exception
]

{ #category : 'accessing' }
PhADebuggee >> frames [

	^ PhAFrames from: process suspendedContext stoppedBy: exception testCase: testCase own: job ownPackages
]

{ #category : 'testing' }
PhADebuggee >> hasFailed [

	^ hasFailed
]

{ #category : 'running' }
PhADebuggee >> in: aJob do: aBlock [

	self isInUse ifTrue: [ PhARefusal signal: 'That stack is in use by another call. Wait for its answer.' ].
	job := aJob.
	^ [
	  self claimEnvironment; revive.
	  aBlock value ] ensure: [
		  job := nil.
		  self isOver ifTrue: [ PhAHandles stacks dropTarget: self ] ]
]

{ #category : 'initialization' }
PhADebuggee >> initialize [

	super initialize.
	isCleanedUp := hasFailed := false
]

{ #category : 'testing' }
PhADebuggee >> isCleanedUp [

	^ isCleanedUp
]

{ #category : 'testing' }
PhADebuggee >> isInUse [

	^ job isNotNil
]

{ #category : 'testing' }
PhADebuggee >> isOver [

	^ #( #finished #recursion #terminated ) includes: state
]

{ #category : 'private' }
PhADebuggee >> launch: aBlock [

	process := PhAProcesses newProcessNamed: 'debugged code' doing: [
		           [
		           result := (PhAGuard for: self) run: aBlock ifFailed: [ :raised | self stopAt: raised ].
		           state := #finished ] ensure: [
			           state ifNil: [ state := #terminated ].
			           stopped signal ] ]
]

{ #category : 'private' }
PhADebuggee >> leaveSymbolTable [
	"A stack that kept its lock would block the whole image."

	state = #timeout ifTrue: [ PhASymbolLock releaseFrom: process ].
	state = #error ifTrue: [ (PhASymbolLock holderIn: process) ifNotNil: [ :holder | (process popTo: holder) push: nil ] ]
]

{ #category : 'running' }
PhADebuggee >> note: aString [

	job ifNotNil: [ job note: aString ]
]

{ #category : 'accessing' }
PhADebuggee >> origin [
	"The id of the job that left me, if one did."

	^ origin
]

{ #category : 'accessing' }
PhADebuggee >> processVariablesOf: aContext [

	^ PhAProcessVariables of: aContext in: process
]

{ #category : 'running' }
PhADebuggee >> redoUndeclaredAccess [
	"The failed read or write of a variable would answer nil, though its name may be declared by now."

	| variable frame |
	(#( #UndeclaredVariableRead #UndeclaredVariableWrite ) includes: exception class name) ifFalse: [ ^ self ].
	variable := exception variable.
	frame := (process suspendedContext findContextSuchThat: [ :each | each receiver == variable ]) sender.
	((PhAUndeclaredUses in: frame homeMethod) misses: variable) ifTrue: [
		PhARefusal signal: 'This frame runs code that was compiled before ' , variable name , ' was declared. Use retry.' ].
	variable isUndeclaredVariable ifTrue: [ ^ self ].
	exception class name = #UndeclaredVariableWrite ifTrue: [ variable write: exception value ].
	process suspendedContext pop; push: variable read
]

{ #category : 'accessing' }
PhADebuggee >> result [

	^ result
]

{ #category : 'running' }
PhADebuggee >> resume [

	self await: process
]

{ #category : 'private' }
PhADebuggee >> revive [

	| raised stack |
	copy ifNil: [ ^ self ].
	stack := copy.
	raised := exception.
	copy := nil.
	self launch: [
		stack reviveOn: thisContext sender.
		self stopAt: raised ].
	self await: process
]

{ #category : 'private' }
PhADebuggee >> runTest [
	"SUnit's time limit would count the pauses too, so its watchdog is stopped."

	CurrentExecutionEnvironment runTestsBy: [
		environment := CurrentExecutionEnvironment value.
		environment
			deactivated;
			maxTimeForTest: testCase defaultTimeLimit.
		self claimEnvironment.
		[ testCase runCase ] ensure: [ (TestSuite new addTest: testCase; yourself) tearDown ] ]
]

{ #category : 'initialization' }
PhADebuggee >> setCopy: aStackCopy exception: anException origin: anId [

	origin := anId.
	copy := aStackCopy.
	testCase := copy testCase.
	environment := copy environment.
	isCleanedUp := copy isCleanedUp.
	exception := anException.
	state := #error
]

{ #category : 'private' }
PhADebuggee >> stand: aState [

	state := aState.
	exception := nil
]

{ #category : 'starting' }
PhADebuggee >> startScript: aMethod [
	"A script that only answers a constant is a primitive, with no statement to stop at."

	| base |
	PhAHandles stacks nameFor: self.
	aMethod isQuick ifTrue: [ ^ self launch: [ nil executeMethod: aMethod ]; resume ].
	self launch: [
		base := thisContext sender.
		self stop: #step ].
	self await: process.
	self enter: (Context sender: base receiver: nil method: aMethod arguments: #(  ))
]

{ #category : 'starting' }
PhADebuggee >> startTest: aTestCase [
	"Stops before the first statement of the test method."

	| method probe |
	method := (aTestCase class lookupSelector: aTestCase selector) ifNil: [ PhARefusal signal: 'That test has been removed. Drop its stack.' ].
	self unwind.
	testCase := aTestCase.
	isCleanedUp := hasFailed := false.
	PhAHandles stacks nameFor: self.
	self launch: [ self runTest ].
	(PhAProbeSite undeclaredIn: method) ifNotEmpty: [ :names |
		self note: 'The test uses ' , names first , ', which is not declared, so Pharo cannot pause at its start.'.
		^ self resume ].
	probe := PhAProbe atStartOf: method.
	[ self resume ] ensure: [ probe remove ].
	(state = #breakpoint and: [ exception probe == probe ]) ifTrue: [ self stand: #step ]
]

{ #category : 'accessing' }
PhADebuggee >> state [

	^ state
]

{ #category : 'running' }
PhADebuggee >> step: aBlock [
	"Pharo steps a process from another one, which gets a PhAStepper."

	| stepper |
	stepper := PhAStepper on: process frames: self frames until: Time millisecondClockValue + job timeout.
	self await: (PhAProcesses newProcessNamed: 'stepper' doing: [ self stopAfter: aBlock with: stepper ]).
	failure ifNotNil: [ PhARefusal signal: 'Pharo could not step this code, so the stack was dropped: ' , failure description ].
	(state = #step and: [ self frames isEmpty ]) ifTrue: [ self resume ].
	^ stepper
]

{ #category : 'private' }
PhADebuggee >> stop: aState [
	"Never returns: the waiting job takes the stack from here."

	state := aState.
	stopped signal.
	Semaphore new wait
]

{ #category : 'private' }
PhADebuggee >> stopAfter: aBlock with: aStepper [

	[ aBlock value: aStepper ] on: Error do: [ :error |
		failure := error.
		self stop: #terminated ].
	exception := aStepper exception.
	runner := process.
	self stop: (exception ifNotNil: [ #error ] ifNil: [ aStepper isLate ifTrue: [ #timeout ] ifFalse: [ #step ] ])
]

{ #category : 'private' }
PhADebuggee >> stopAt: anException [
	"While the stack is being unwound, nobody is there to look at an error."

	runner ifNil: [ ^ nil ].
	exception := anException.
	self stop: #error
]

{ #category : 'private' }
PhADebuggee >> takeBackFrom: aProcess because: anEnding [

	| list |
	(aProcess == process and: [ #( #finished #terminated ) includes: state ]) ifTrue: [ ^ runner := nil ].
	list := aProcess suspend.
	state ifNil: [ state := anEnding ].
	runner == process ifFalse: [ self takeStackOf: aProcess ].
	aProcess == process ifFalse: [ PhAProcesses abandon: aProcess ].
	(runner == aProcess and: [ state = #timeout and: [ list isKindOf: Semaphore ] ]) ifTrue: [ self waitAgainOn: list ].
	runner := nil.
	state = #error ifTrue: [ self cutBackToException ].
	self leaveSymbolTable
]

{ #category : 'private' }
PhADebuggee >> takeStackOf: aStepper [
	"A step that is cut short while it runs at full speed has the stack on the stepping process. At any other moment the stack is half changed."

	(state ~= #terminated and: [ process suspendedContext isNil ]) ifFalse: [ ^ state := #terminated ].
	process suspendedContext: (PhAStepper withoutTraps: aStepper suspendedContext).
	aStepper suspendedContext: nil
]

{ #category : 'accessing' }
PhADebuggee >> testCase [

	^ testCase
]

{ #category : 'private' }
PhADebuggee >> unwind [

	process ifNotNil: [ process isTerminated ifFalse: [ PhAProcesses end: process ] ].
	process := nil
]

{ #category : 'accessing' }
PhADebuggee >> usualFrameIndex [
	"The frame that is meant where none is named."

	^ (#( #step #breakpoint ) includes: state) ifTrue: [ 1 ] ifFalse: [ self frames firstOwnIndex ]
]

{ #category : 'private' }
PhADebuggee >> waitAgainOn: aSemaphore [
	"Suspending took the process off the semaphore, so it would go on as if that had been signalled."

	| context |
	context := process suspendedContext.
	context pop.
	process suspendedContext: ([ aSemaphore wait ] asContextWithSender: context)
]
