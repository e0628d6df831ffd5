"
I step and stop real code, which leans on more of Pharo's insides than anything else in the bridge.
"
Class {
	#name : 'PhADebugTest',
	#superclass : 'PhAOperationTestCase',
	#category : 'PharoAgent-Bridge-Tests-Debugging',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Debugging'
}

{ #category : 'fixtures' }
PhADebugTest >> debug: anAction with: someAssociations [

	| answer |
	answer := self run: PhADebug with: (someAssociations copyWith: #action -> anAction).
	answer at: #refusal ifPresent: [ :text | self fail: text ].
	^ answer
]

{ #category : 'running' }
PhADebugTest >> tearDown [

	PhAProbe all do: [ :each | PhAProbe remove: each ].
	PhAHandles dropAll.
	super tearDown
]

{ #category : 'tests' }
PhADebugTest >> testAMessageThatWasNotUnderstoodIsSentAgain [

	self debug: 'run' with: { (#code -> 'PhASpecimen new perform: #phaUnknown') }.
	self assert: (((self debug: 'resume' with: #(  )) at: #cause) at: #errorClass) equals: #MessageNotUnderstood
]

{ #category : 'tests' }
PhADebugTest >> testAVisitorsForkIsNotTheTests [

	| fork |
	PhATestVisitor beActiveDuring: [
		self deny: Processor activeProcess isTerminated.
		fork := [  ] newProcess ].
	self deny: (self executionProcessMonitor forkedProcesses includes: fork).
	self assert: Processor activeProcess class equals: Process
]

{ #category : 'tests' }
PhADebugTest >> testBreakpointStopsInItsMethod [

	| stop |
	self run: PhABreakpoints with: { (#method -> (self specimen: #branch)) }.
	stop := self debug: 'run' with: { (#code -> 'PhASpecimen new branch') }.
	self assert: (stop at: #state) equals: #breakpoint.
	self assert: (((stop at: #view) at: #frames) first at: #selector) equals: #branch
]

{ #category : 'tests' }
PhADebugTest >> testErrorStopsAndTakesAValue [

	self assert: ((self debug: 'run' with: { (#code -> '(1 / 0) + 1') }) at: #state) equals: #error.
	self assert: (((self debug: 'resume' with: { (#code -> '4') }) at: #value) at: #text) equals: '5'
]

{ #category : 'tests' }
PhADebugTest >> testEvaluateSeesWhatItsFrameHasBound [

	| valueIn |
	valueIn := [ :frame | ((self debug: 'evaluate' with: { (#code -> 'phaBound value'). (#frame -> frame) }) at: #evaluated) at: #text ].
	PhAEvaluate declare: #phaBound as: DynamicVariable new.
	[
	| view |
	view := (self debug: 'run' with: { (#code -> 'phaBound value: 7 during: [ self halt ]') }) at: #view.
	self assert: (valueIn value: 1) equals: '7'.
	self assert: (valueIn value: (view at: #total)) equals: 'nil' ] ensure: [ PhAEvaluate variables removeKey: #phaBound ]
]

{ #category : 'tests' }
PhADebugTest >> testStepChangesAVariable [

	| view |
	self debug: 'start' with: { (#code -> '| sum | sum := 3 + 4. sum printString') }.
	view := (self debug: 'over' with: #(  )) at: #view.
	self assert: ((view at: #variables) collect: [ :each | (each at: #name) , ' ' , (each at: #text) ]) equals: #( 'sum 7' ).
	self assert: (((self debug: 'evaluate' with: { (#code -> 'sum * 2') }) at: #evaluated) at: #text) equals: '14'
]
