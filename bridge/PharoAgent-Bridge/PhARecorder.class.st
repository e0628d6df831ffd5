"
I listen to Pharo's code announcements, and report to the keeper every change that did not come from it.

A job's changes go out just before its answer, so a class that a test creates and removes leaves no trace. Those of any other process, such as a person's in the IDE, go out after a moment of quiet.
"
Class {
	#name : 'PhARecorder',
	#superclass : 'Object',
	#instVars : [
		'shared',
		'reportCount',
		'isScheduled'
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

{ #category : 'initialization' }
PhARecorder >> initialize [

	super initialize.
	shared := PhATouches new
]

{ #category : 'recording' }
PhARecorder >> record: anAnnouncement [

	| job |
	job := PhABridge current ifNotNil: [ :bridge | bridge activeJob ].
	job ifNotNil: [ ^ job recordsChanges ifTrue: [ job touches record: anAnnouncement ] ].
	shared record: anAnnouncement.
	self scheduleReport
]

{ #category : 'reporting' }
PhARecorder >> report: someTouches [

	| bridge |
	bridge := PhABridge current ifNil: [ ^ self ].
	someTouches takeChanges ifNotEmpty: [ :changes |
		reportCount := reportCount + 1.
		bridge announce: #changes with: { (#changes -> changes) } ]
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
	reportCount := 0.
	isScheduled := false.
	announcer := Object codeChangeAnnouncer.
	announcer unsubscribe: self.
	PhATouches handlers do: [ :each |
		Smalltalk globals at: each key ifPresent: [ :kind |
			announcer weak when: kind send: #record: to: self ] ]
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
