"
I do one thing to a kept stack, or start a new one, and answer a PhAStopReport of where it then stands.
"
Class {
	#name : 'PhADebug',
	#superclass : 'PhADebuggingOperation',
	#instVars : [
		'debuggee',
		'returned'
	],
	#category : 'PharoAgent-Bridge-Debugging',
	#package : 'PharoAgent-Bridge',
	#tag : 'Debugging'
}

{ #category : 'testing' }
PhADebug class >> isAvailable [

	^ super isAvailable and: [ PhAPlatform has: #DebugSession ]
]

{ #category : 'accessing' }
PhADebug class >> moves [
	"The actions that let code run, each with my method for it."

	^ (#( #into #over #out #restart #retry #resume #return #start ) collect: [ :each | each -> each ]) asDictionary
		  at: #run put: #startAndResume;
		  yourself
]

{ #category : 'accessing' }
PhADebug class >> operationName [

	^ 'debug'
]

{ #category : 'running' }
PhADebug >> answer [

	| action |
	action := (self at: #action) asSymbol.
	action = #list ifTrue: [ ^ self list ].
	debuggee := (#( #start #run ) includes: action) ifTrue: [ PhADebuggee new ] ifFalse: [ self chosenDebuggee ].
	action = #drop ifTrue: [ ^ self drop ].
	^ debuggee in: job do: [ self answerTo: action ]
]

{ #category : 'private' }
PhADebug >> answerTo: anAction [

	anAction = #evaluate ifTrue: [ ^ self evaluate ].
	anAction = #show ifTrue: [ ^ (self reportOn: debuggee) showingFrame: (self at: #frame) ].
	^ self move: (self class moves at: anAction ifAbsent: [ PhARefusal signal: 'There is no action ' , anAction ])
]

{ #category : 'private' }
PhADebug >> chosenDebuggee [

	(self at: #handle) ifNotNil: [ :name | ^ PhAHandles stacks at: name ].
	^ (PhAHandles stacks entries ifEmpty: [
		   PhARefusal signal: 'No stack is kept. One comes from an error in evaluate or test, or from the action start with code or a test.' ]) last target
]

{ #category : 'private' }
PhADebug >> chosenFrame [

	^ debuggee frames at: ((self at: #frame) ifNil: [ debuggee usualFrameIndex ])
]

{ #category : 'actions' }
PhADebug >> drop [

	| name |
	name := PhAHandles stacks nameFor: debuggee.
	debuggee in: job do: [  ].
	PhAHandles stacks dropTarget: debuggee.
	^ Dictionary with: #dropped -> name
]

{ #category : 'actions' }
PhADebug >> evaluate [

	| value |
	value := self valueOfCode.
	printer processVariables: (debuggee processVariablesOf: self chosenFrame).
	^ Dictionary with: #evaluated -> (printer describe: value upTo: 2000)
]

{ #category : 'actions' }
PhADebug >> into [

	self stepRepeatedly: [ :stepper :frame | stepper into: frame library: (self at: #library) == true ]
]

{ #category : 'actions' }
PhADebug >> list [

	^ Dictionary with: #stacks -> (PhAHandles stacks entries reversed collect: [ :each |
			    (self reportOn: each target) summary at: #handle put: each name; yourself ])
]

{ #category : 'private' }
PhADebug >> move: aSelector [
	"The debuggee is paused at the timeout, so the job itself needs longer."

	| answer |
	job beginStep: nil within: [ job timeout * 2 + 5000 ].
	self perform: aSelector.
	answer := (self reportOn: debuggee) showingFrame: nil.
	(returned isNil or: [ debuggee isOver ]) ifFalse: [ answer at: #returned put: (printer describe: returned first upTo: 200) ].
	^ answer
]

{ #category : 'actions' }
PhADebug >> out [

	self stepRepeatedly: [ :stepper :frame | stepper out: frame ]
]

{ #category : 'actions' }
PhADebug >> over [

	self stepRepeatedly: [ :stepper :frame | stepper over: frame ]
]

{ #category : 'private' }
PhADebug >> reportOn: aDebuggee [

	^ PhAStopReport on: aDebuggee printer: printer
]

{ #category : 'actions' }
PhADebug >> restart [
	"A test starts again from its setUp."

	| frames index frame |
	frames := debuggee frames.
	index := (self at: #frame) ifNil: [ frames lastChangedIndex ].
	frame := frames restartPointFor: (frames at: (index = 0 ifTrue: [ debuggee usualFrameIndex ] ifFalse: [ index ])).
	(frames isTestMethod: frame) ifTrue: [ ^ debuggee startTest: debuggee testCase ].
	returned := (debuggee step: [ :stepper | stepper restart: frame ]) returned
]

{ #category : 'actions' }
PhADebug >> resume [
	"A value stands for that of the send that failed."

	| callee value |
	(self at: #code) ifNil: [ ^ debuggee redoUndeclaredAccess; resume ].
	debuggee state = #error ifFalse: [ PhARefusal signal: 'No send has failed, so resume has no use for code. To leave a frame with a value, use return.' ].
	callee := (PhAPlatform signalContextOf: debuggee exception) findContextSuchThat: [ :each | each sender == self chosenFrame ].
	value := self valueOfCode.
	debuggee step: [ :stepper | stepper return: value from: callee ].
	self resumeIfReady
]

{ #category : 'private' }
PhADebug >> resumeIfReady [

	debuggee state = #step ifTrue: [ debuggee resume ]
]

{ #category : 'actions' }
PhADebug >> retry [
	"A tearDown may have been running on the way out of an earlier failure, which cannot be gone on with."

	debuggee frames isInTearDown
		ifTrue: [ debuggee startTest: debuggee testCase ]
		ifFalse: [ self restart ].
	returned := nil.
	self resumeIfReady
]

{ #category : 'actions' }
PhADebug >> return [

	| frame value |
	frame := self chosenFrame.
	value := (self at: #code) ifNotNil: [ self valueOfCode ].
	debuggee step: [ :stepper | stepper return: value from: frame ]
]

{ #category : 'actions' }
PhADebug >> start [

	(self at: #test)
		ifNil: [ debuggee startScript: (PhAScript source: (self at: #code)) compile ]
		ifNotNil: [ :reference |
			debuggee startTest: ((PhATestSelection of: { reference }) cases ifEmpty: [ PhARefusal signal: 'That method is not a test.' ]) first ]
]

{ #category : 'actions' }
PhADebug >> startAndResume [

	self start; resumeIfReady
]

{ #category : 'private' }
PhADebug >> stepRepeatedly: aBlock [

	| frame |
	frame := self chosenFrame.
	debuggee redoUndeclaredAccess.
	((self at: #times) ifNil: [ 1 ]) timesRepeat: [
		returned := (debuggee step: [ :stepper | aBlock value: stepper value: frame ]) returned.
		debuggee state = #step ifFalse: [ ^ self ].
		frame := debuggee frames at: 1 ]
]

{ #category : 'private' }
PhADebug >> valueOfCode [

	| frame script method |
	frame := self chosenFrame.
	script := (PhAScript source: (self at: #code)) inContext: frame; yourself.
	method := script compile.
	^ (debuggee processVariablesOf: frame) during: [ script evaluateDoIt: method ]
]
