"
I test that a request is answered exactly once, however its work ends.
"
Class {
	#name : 'PhAJobTest',
	#superclass : 'TestCase',
	#instVars : [
		'bridge'
	],
	#category : 'PharoAgent-Bridge-Tests-Calls',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Calls'
}

{ #category : 'private' }
PhAJobTest >> evaluate: aString within: milliseconds [

	bridge request: 'evaluate' params: { (#code -> aString). (#limit -> 100) } asDictionary timeout: milliseconds
]

{ #category : 'private' }
PhAJobTest >> nextFailureKind [

	^ (bridge nextReply at: #failure) at: #kind
]

{ #category : 'running' }
PhAJobTest >> runCaseManaged [
	"SUnit would take over the errors of the processes that a job forks."

	^ DefaultExecutionEnvironment beActiveDuring: [ self runCase ]
]

{ #category : 'running' }
PhAJobTest >> setUp [

	super setUp.
	bridge := PhAUnpluggedBridge new.
	bridge watchdog start
]

{ #category : 'running' }
PhAJobTest >> tearDown [

	bridge watchdog stop.
	bridge slicer stop.
	PhAEvaluate variables removeKey: #phaYields ifAbsent: [  ].
	super tearDown
]

{ #category : 'tests' }
PhAJobTest >> testBusyJobsTakeTurnsWithoutTheVm [
	"The first cannot end until the second has run."

	| yields |
	yields := Smalltalk vm processPreemptionYields.
	PhAEvaluate declare: #phaYields as: nil.
	self evaluate: '[ phaYields isNil ] whileTrue. phaYields' within: 5000.
	self evaluate: 'phaYields := Smalltalk vm processPreemptionYields' within: 5000.
	2 timesRepeat: [ self assert: ((bridge nextReply at: #result) at: #value) equals: 'false' ].
	self assert: Smalltalk vm processPreemptionYields equals: yields
]

{ #category : 'tests' }
PhAJobTest >> testDescribeNamesThePharoAndItsOperations [

	| description |
	bridge request: 'describe' params: Dictionary new timeout: 5000.
	description := bridge nextReply at: #result.
	self assert: (description at: #pharo) asInteger equals: SystemVersion current major.
	self assert: ((description at: #capabilities) includesAll: #( 'apply' 'evaluate' 'save' ))
]

{ #category : 'tests' }
PhAJobTest >> testInterruptedTwiceAnswersOnce [

	| job |
	self evaluate: 'Semaphore new wait' within: 5000.
	job := bridge jobs first.
	job interrupt: #cancelled; interrupt: #timeout.
	self assert: self nextFailureKind equals: #cancelled.
	self assert: bridge unread equals: 0.
	self assertEmpty: bridge jobs
]

{ #category : 'tests' }
PhAJobTest >> testTerminatedProcessStillAnswers [

	self evaluate: 'Processor activeProcess terminate' within: 5000.
	self assert: self nextFailureKind equals: #terminated
]

{ #category : 'tests' }
PhAJobTest >> testUnknownOperationIsAnError [

	bridge request: 'levitate' params: Dictionary new timeout: 5000.
	self assert: ((bridge nextReply at: #failure) at: #message) equals: 'This bridge has no operation levitate'
]

{ #category : 'tests' }
PhAJobTest >> testWatchdogEndsEndlessRecursion [

	self evaluate: '| dive | dive := [ dive value + 1 ]. dive value' within: 20000.
	self assert: self nextFailureKind equals: #recursion
]

{ #category : 'tests' }
PhAJobTest >> testWatchdogEndsWorkPastItsTimeout [

	self evaluate: 'Semaphore new wait' within: 20.
	self assert: self nextFailureKind equals: #timeout
]
