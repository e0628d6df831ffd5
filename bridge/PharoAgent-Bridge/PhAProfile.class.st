"
I sample a running script into Pharo's MessageTally, and add up the samples for each method. A script that is interrupted still gives the samples so far.
"
Class {
	#name : 'PhAProfile',
	#superclass : 'PhADebuggingOperation',
	#instVars : [
		'tally',
		'started',
		'own',
		'total'
	],
	#category : 'PharoAgent-Bridge-Debugging',
	#package : 'PharoAgent-Bridge',
	#tag : 'Debugging'
}

{ #category : 'testing' }
PhAProfile class >> isAvailable [

	^ super isAvailable and: [ PhAPlatform has: #MessageTally ]
]

{ #category : 'accessing' }
PhAProfile class >> operationName [

	^ 'profile'
]

{ #category : 'private' }
PhAProfile >> add: aTally within: callers [
	"A block counts as its method, and a recursive method once."

	| method isOutermost |
	method := aTally method method.
	isOutermost := (callers includes: method) not.
	isOutermost ifTrue: [
		callers add: method.
		total at: method put: (total at: method ifAbsent: [ 0 ]) + aTally tally ].
	(aTally tally - (self addChildrenOf: aTally within: callers)) in: [ :samples |
		own at: method put: (own at: method ifAbsent: [ 0 ]) + samples ].
	isOutermost ifTrue: [ callers remove: method ]
]

{ #category : 'private' }
PhAProfile >> addChildrenOf: aTally within: callers [
	"Answers their samples."

	^ aTally receivers inject: 0 into: [ :sum :each |
		  self add: each within: callers.
		  sum + each tally ]
]

{ #category : 'running' }
PhAProfile >> answer [

	| script sampler |
	script := (PhAScript source: (self at: #code)) compile.
	tally := (PhAPlatform classNamed: #MessageTally) new class: self class method: thisContext method; yourself.
	started := Time millisecondClockValue.
	sampler := PhAProcesses newProcessNamed: 'sampler' doing: [ [ self sample ] repeat ].
	sampler priority: PhAConnection priority - 1; resume.
	[ 1 to: (self at: #repeat) do: [ :turn | self evaluateDoIt: script ] ] ensure: [ sampler terminate ].
	^ self partialResult
]

{ #category : 'private' }
PhAProfile >> best: someMethods by: someCounts [

	| ranked |
	ranked := (someMethods select: [ :each | (someCounts at: each) > 0 and: [ each methodClass package ~~ self class package ] ])
		          sorted: [ :each | someCounts at: each ] descending.
	^ (ranked first: (ranked size min: 12)) collect: [ :each |
		  (PhADefinitions writtenReferenceTo: each)
			  at: #isScript put: each isDoIt;
			  at: #own put: (own at: each);
			  at: #total put: (total at: each);
			  yourself ]
]

{ #category : 'running' }
PhAProfile >> evaluateDoIt: aMethod [
	"A script that is only a block is meant to be run. PhAStack ends a failure's frames at this selector."

	| value |
	value := nil withArgs: #(  ) executeMethod: aMethod.
	((PhAText classOf: value) includesBehavior: BlockClosure) ifTrue: [ value numArgs = 0 ifTrue: [ value value ] ]
]

{ #category : 'accessing' }
PhAProfile >> partialResult [

	| milliseconds |
	started ifNil: [ ^ nil ].
	milliseconds := Time millisecondsSince: started.
	own := IdentityDictionary new.
	total := IdentityDictionary new.
	self addChildrenOf: tally within: IdentitySet new.
	^ {
		  (#milliseconds -> milliseconds).
		  (#samples -> tally tally).
		  (#hottest -> (self best: own keys by: own)).
		  (#project -> (self best: (total keys select: [ :each | job ownPackages includes: (PhADefinitions packageNameOf: each) ]) by: total)) } asDictionary
]

{ #category : 'running' }
PhAProfile >> sample [
	"MessageTally's own sampler follows whichever process it preempts, which is often the watchdog, and misses the time spent waiting."

	| before |
	before := Time millisecondClockValue.
	(Delay forMilliseconds: 1) wait.
	(job process suspendedContext stackOfSize: PhAStackCopy depthLimit) size < PhAStackCopy depthLimit ifTrue: [
		tally tally: job process suspendedContext by: (Time millisecondsSince: before) ]
]
