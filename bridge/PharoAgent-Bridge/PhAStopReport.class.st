"
I describe where a PhADebuggee stands: why it stopped, its frames, and the source and variables of one of them.
"
Class {
	#name : 'PhAStopReport',
	#superclass : 'Object',
	#instVars : [
		'debuggee',
		'printer'
	],
	#category : 'PharoAgent-Bridge-Debugging',
	#package : 'PharoAgent-Bridge',
	#tag : 'Debugging'
}

{ #category : 'instance creation' }
PhAStopReport class >> on: aDebuggee printer: aPrinter [

	^ self new setDebuggee: aDebuggee printer: aPrinter
]

{ #category : 'private' }
PhAStopReport >> fieldsOf: anObject [
	"Those that every test case has say nothing of this one."

	| fields |
	fields := (PhAInspection of: anObject raw: true) slots.
	(debuggee testCase isNotNil and: [ anObject == debuggee testCase ]) ifTrue: [ fields := fields allButFirst: TestCase instSize ].
	^ fields
]

{ #category : 'initialization' }
PhAStopReport >> setDebuggee: aDebuggee printer: aPrinter [

	debuggee := aDebuggee.
	printer := aPrinter
]

{ #category : 'describing' }
PhAStopReport >> showingFrame: anIndexOrNil [

	| answer |
	answer := self summary.
	debuggee state = #finished ifTrue: [ answer at: #value put: (printer describe: debuggee result upTo: 2000) ].
	answer at: #hasFailed put: debuggee hasFailed.
	debuggee isOver ifTrue: [ ^ answer ].
	answer at: #handle put: (PhAHandles stacks nameFor: debuggee).
	answer at: #isCleanedUp put: debuggee isCleanedUp.
	answer at: #view put: (debuggee frames isEmpty ifFalse: [ self viewOfFrame: (anIndexOrNil ifNil: [ debuggee usualFrameIndex ]) ]).
	^ answer
]

{ #category : 'describing' }
PhAStopReport >> summary [

	^ {
		  (#state -> debuggee state).
		  (#test -> (debuggee testCase ifNotNil: [ :case | PhATestOutcome nameOf: case ])).
		  (#cause -> (debuggee exception ifNotNil: [ :exception | PhAFailure describe: exception ])) } asDictionary
]

{ #category : 'private' }
PhAStopReport >> viewOfFrame: anIndex [

	| frames context fields |
	frames := debuggee frames.
	context := frames at: anIndex.
	printer processVariables: (debuggee processVariablesOf: context).
	fields := self fieldsOf: context receiver.
	^ {
		  (#selected -> anIndex).
		  (#total -> frames contexts size).
		  (#frames -> (frames describeAround: anIndex)).
		  (#source -> (frames sourceOf: context)).
		  (#receiver -> (printer describeVariables: { ('self' -> context receiver) }) first).
		  (#variables -> (printer describeVariables: (frames variablesOf: context))).
		  (#fieldCount -> fields size).
		  (#fields -> (printer describeVariables: (fields first: (fields size min: 12)))) } asDictionary
]
