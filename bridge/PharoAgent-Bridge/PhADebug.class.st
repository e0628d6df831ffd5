"
I do one thing to a kept stack, or start a new one, and then describe where it stands.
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

{ #category : 'accessing' }
PhADebug class >> actions [

	^ #( #show #evaluate #into #over #out #restart #retry #resume #return #start #run )
]

{ #category : 'testing' }
PhADebug class >> isAvailable [

	^ super isAvailable and: [ PhAPlatform has: #DebugSession ]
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
	(self class actions includes: action) ifFalse: [ PhARefusal signal: 'There is no action ' , action ].
	^ debuggee in: job do: [
		  action = #evaluate ifTrue: [ self evaluate ] ifFalse: [
			  action = #show ifFalse: [ self move: action ].
			  self describeShowing: (action = #show ifTrue: [ self at: #frame ]) ] ]
]

{ #category : 'private' }
PhADebug >> chosenDebuggee [

	(self at: #handle) ifNotNil: [ :name | ^ PhAHandles stacks at: name ].
	^ (PhAHandles stacks entries ifEmpty: [
		   PhARefusal signal: 'No stack is kept. One comes from an error in evaluate or test, or from the action start with code or a test.' ]) last target
]

{ #category : 'private' }
PhADebug >> chosenFrame [

	^ debuggee frames at: ((self at: #frame) ifNil: [ self usualIndex ])
]

{ #category : 'describing' }
PhADebug >> describeCause: anException [

	| cause |
	cause := PhAFailure ofKind: ((PhAPlatform dialogRequests handles: anException) ifTrue: [ #dialog ] ifFalse: [ #error ]).
	cause at: #errorClass put: anException class name.
	cause at: #message put: (PhAFailure messageOf: anException).
	(anException isKindOf: MessageNotUnderstood) ifTrue: [ cause at: #notUnderstood put: (PhAFailure describeNotUnderstood: anException) ].
	^ cause
]

{ #category : 'describing' }
PhADebug >> describeFrame: anIndex of: frames [

	| context fields |
	context := frames at: anIndex.
	fields := (PhAInspection of: context receiver raw: true) slots.
	(debuggee testCase isNotNil and: [ context receiver == debuggee testCase ]) ifTrue: [ fields := fields allButFirst: TestCase instSize ].
	^ {
		  (#selected -> anIndex).
		  (#total -> frames contexts size).
		  (#frames -> (frames describeAround: anIndex)).
		  (#source -> (frames sourceOf: context)).
		  (#receiver -> (self describeValue: context receiver named: 'self')).
		  (#variables -> (self describeVariables: (frames variablesOf: context))).
		  (#fields -> (self describeVariables: (fields first: (fields size min: 12)))) } asDictionary
]

{ #category : 'describing' }
PhADebug >> describeShowing: anIndex [

	| answer |
	answer := self summaryOf: debuggee.
	debuggee state = #finished ifTrue: [ answer at: #value put: (self describeValue: debuggee result upTo: 2000) ].
	answer at: #hasFailed put: debuggee hasFailed.
	debuggee isOver ifTrue: [ ^ answer ].
	returned ifNotNil: [ answer at: #returned put: (self describeValue: returned first upTo: 200) ].
	answer at: #handle put: (PhAHandles stacks nameFor: debuggee).
	answer at: #isCleanedUp put: debuggee isCleanedUp.
	answer at: #view put: (debuggee frames isEmpty ifFalse: [ self describeFrame: (anIndex ifNil: [ self usualIndex ]) of: debuggee frames ]).
	^ answer
]

{ #category : 'describing' }
PhADebug >> describeVariables: someAssociations [

	^ someAssociations collect: [ :each | self describeValue: each value named: each key ]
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

	^ Dictionary with: #evaluated -> (self describeValue: self valueOfCode upTo: 2000)
]

{ #category : 'actions' }
PhADebug >> into [

	self repeat: [ :stepper :frame | stepper into: frame library: (self at: #library) == true ]
]

{ #category : 'actions' }
PhADebug >> list [

	^ Dictionary with: #stacks -> (PhAHandles stacks entries reversed collect: [ :each | (self summaryOf: each target) at: #handle put: each name; yourself ])
]

{ #category : 'private' }
PhADebug >> move: anAction [
	"The debuggee is paused at the timeout, so the job itself needs longer."

	job beginStep: nil within: [ job timeout * 2 + 5000 ].
	self perform: (anAction = #run ifTrue: [ #start ] ifFalse: [ anAction = #retry ifTrue: [ #restart ] ifFalse: [ anAction ] ]).
	(#( #run #retry ) includes: anAction) ifTrue: [ self resumeIfReady ]
]

{ #category : 'actions' }
PhADebug >> out [

	self repeat: [ :stepper :frame | stepper out: frame ]
]

{ #category : 'actions' }
PhADebug >> over [

	self repeat: [ :stepper :frame | stepper over: frame ]
]

{ #category : 'private' }
PhADebug >> repeat: aBlock [

	| frame |
	frame := self chosenFrame.
	((self at: #times) ifNil: [ 1 ]) timesRepeat: [
		returned := (debuggee step: [ :stepper | aBlock value: stepper value: frame ]) returned.
		debuggee state = #step ifFalse: [ ^ self ].
		frame := debuggee frames at: 1 ]
]

{ #category : 'actions' }
PhADebug >> restart [
	"A test starts again from its setUp, and a block of an edited method from that method."

	| frames frame |
	frames := debuggee frames.
	frame := frames at: ((self at: #frame) ifNil: [ frames lastEditedIndex = 0 ifTrue: [ self usualIndex ] ifFalse: [ frames lastEditedIndex ] ]).
	(frames isEdited: frame) ifTrue: [
		frame := frames contexts detect: [ :each | each == frame home ] ifNone: [
			         PhARefusal signal: 'That block is old code, and its method has returned. Restart a frame below it.' ] ].
	(frames isTestMethod: frame) ifTrue: [ ^ debuggee startTest: debuggee testCase ].
	debuggee step: [ :stepper | stepper restart: frame ]
]

{ #category : 'actions' }
PhADebug >> resume [
	"A value stands for that of the send that failed."

	| callee value |
	(self at: #code) ifNil: [ ^ debuggee resume ].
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

{ #category : 'describing' }
PhADebug >> summaryOf: aDebuggee [

	^ {
		  (#state -> aDebuggee state).
		  (#test -> (aDebuggee testCase ifNotNil: [ :case | PhATestOutcome nameOf: case ])).
		  (#cause -> (aDebuggee exception ifNotNil: [ :exception | self describeCause: exception ])) } asDictionary
]

{ #category : 'private' }
PhADebug >> usualIndex [

	^ (#( #step #breakpoint ) includes: debuggee state) ifTrue: [ 1 ] ifFalse: [ debuggee frames firstOwnIndex ]
]

{ #category : 'private' }
PhADebug >> valueOfCode [

	^ (PhAScript source: (self at: #code))
		  inContext: self chosenFrame;
		  evaluate
]
