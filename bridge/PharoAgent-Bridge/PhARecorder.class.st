"
I listen to Pharo's code announcements, and report to the keeper every change that did not come from it.
A job's changes go out just before its answer, and those of a test that a person runs when that test ends, so a class that a test creates and removes leaves no trace. Those of any other process, such as a person's in the IDE, go out after a moment of quiet.
"
Class {
	#name : 'PhARecorder',
	#superclass : 'Object',
	#instVars : [
		'shared',
		'reportCount',
		'isScheduled',
		'tests',
		'files',
		'changedMemo',
		'reportsAtSave'
	],
	#classInstVars : [
		'default'
	],
	#category : 'PharoAgent-Bridge-Code',
	#package : 'PharoAgent-Bridge',
	#tag : 'Code'
}

{ #category : 'accessing' }
PhARecorder class >> default [

	^ default ifNil: [ default := self new ]
]

{ #category : 'reporting' }
PhARecorder >> announceChanges: someChanges [

	PhABridge current ifNotNil: [ :bridge |
		reportCount := reportCount + 1.
		bridge announce: #changes with: { (#changes -> someChanges) } ]
]

{ #category : 'initialization' }
PhARecorder >> initialize [

	super initialize.
	shared := PhATouches new
]

{ #category : 'testing' }
PhARecorder >> isAsSavedAfterReports: aCount [
	"True if no code changed between the keeper's last look and the save, or since. Each save brings a new memo."

	^ changedMemo ~~ PhABridge memo and: [ reportsAtSave = aCount ]
]

{ #category : 'testing' }
PhARecorder >> isTesting: aProcess [

	aProcess isTerminated ifTrue: [ ^ false ].
	^ (aProcess psValueAt: CurrentExecutionEnvironment soleInstance index) ifNil: [ false ] ifNotNil: [ :each | each isTest ]
]

{ #category : 'recording' }
PhARecorder >> record: anAnnouncement [

	| job |
	changedMemo := PhABridge memo.
	job := PhABridge current ifNotNil: [ :bridge | bridge activeJob ].
	job ifNotNil: [ ^ job recordsChanges ifTrue: [ job touches record: anAnnouncement ] ].
	(PhABridge current isNotNil and: [ self isTesting: Processor activeProcess ]) ifTrue: [
		^ (self touchesOfTestIn: Processor activeProcess) record: anAnnouncement ].
	shared record: anAnnouncement.
	self scheduleReport
]

{ #category : 'reporting' }
PhARecorder >> report: someTouches [

	PhABridge current ifNil: [ ^ self ].
	someTouches takeChanges ifNotEmpty: [ :changes | self announceChanges: changes ]
]

{ #category : 'reporting' }
PhARecorder >> reportBeforeChanging: someClassNames [
	"A job that still runs may have changed what the keeper is about to overwrite."

	files critical: [ self reportShared ].
	PhABridge current jobs do: [ :job | (job touches concernsAnyOf: someClassNames) ifTrue: [ self report: job touches ] ]
]

{ #category : 'accessing' }
PhARecorder >> reportCount [
	"Lets the keeper prove that it has seen every report before it overwrites anything."

	^ reportCount
]

{ #category : 'reporting' }
PhARecorder >> reportShared [

	self report: shared
]

{ #category : 'recording' }
PhARecorder >> scheduleReport [

	(isScheduled or: [ PhABridge current isNil ]) ifTrue: [ ^ self ].
	isScheduled := true.
	[
	self waitForQuiet.
	isScheduled := false.
	self reportShared ] forkAt: Processor userSchedulingPriority named: 'pharo-agent recorder'
]

{ #category : 'initialization' }
PhARecorder >> subscribe [

	| announcer |
	reportsAtSave := reportCount.
	reportCount := 0.
	isScheduled := false.
	tests := IdentityDictionary new.
	files := Mutex new.
	announcer := Object codeChangeAnnouncer.
	announcer unsubscribe: self.
	PhATouches handlers do: [ :each |
		Smalltalk globals at: each key ifPresent: [ :kind |
			announcer weak when: kind send: #record: to: self ] ]
]

{ #category : 'recording' }
PhARecorder >> touchesOfTestIn: aProcess [

	^ tests at: aProcess ifAbsentPut: [
		  | touches |
		  touches := PhATouches new.
		  [
		  [ (Delay forMilliseconds: 50) wait. self isTesting: aProcess ] whileTrue.
		  tests removeKey: aProcess ifAbsent: [  ].
		  self report: touches ] forkAt: Processor userSchedulingPriority named: 'pharo-agent recorder'.
		  touches ]
]

{ #category : 'recording' }
PhARecorder >> waitForQuiet [
	"Gives up after a second, so that a process that never rests is still heard."

	20 timesRepeat: [
		| before |
		before := shared count.
		(Delay forMilliseconds: 10) wait.
		shared count = before ifTrue: [ ^ self ].
		(Delay forMilliseconds: 40) wait ]
]

{ #category : 'reporting' }
PhARecorder >> whileWritingFiles: aBlock [
	"The keeper may read the checkout half written. Nothing is applied meanwhile, and the empty report makes it read again."

	^ files critical: [ aBlock ensure: [ self announceChanges: #(  ) ] ]
]
