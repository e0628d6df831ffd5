"
I am a breakpoint, or a watch that records a value and does not stop. I sit before one statement as a MetaLink, so no source changes and nothing is announced.

I lapse when my method is compiled again. I am taken out while the image is saved, so a restart ends me. I never act in the bridge's own work, and stop only a script or a test, since nobody would see another process stand.
"
Class {
	#name : 'PhAProbe',
	#superclass : 'Object',
	#instVars : [
		'name',
		'methods',
		'position',
		'source',
		'statement',
		'link',
		'nodes',
		'condition',
		'watch',
		'hits',
		'values'
	],
	#classInstVars : [
		'all',
		'count',
		'busyProcess'
	],
	#category : 'PharoAgent-Bridge-Debugging',
	#package : 'PharoAgent-Bridge',
	#tag : 'Debugging'
}

{ #category : 'registry' }
PhAProbe class >> add: aProbe [

	(SessionManager default hasRegistered: self name) ifFalse: [ SessionManager default registerUserClassNamed: self name ].
	count := (count ifNil: [ 0 ]) + 1.
	aProbe
		name: 'b' , count printString;
		install.
	all := self all copyWith: aProbe
]

{ #category : 'accessing' }
PhAProbe class >> all [

	^ all ifNil: [ #(  ) ]
]

{ #category : 'instance creation' }
PhAProbe class >> atStartOf: aMethod [

	| probe |
	probe := self new setMethods: { aMethod } position: nil.
	aMethod ast statements ifNotEmpty: [ probe install ].
	^ probe
]

{ #category : 'instance creation' }
PhAProbe class >> in: someMethods at: aPosition [

	^ self new setMethods: someMethods position: aPosition
]

{ #category : 'registry' }
PhAProbe class >> remove: aProbe [

	all := self all copyWithout: aProbe.
	aProbe remove
]

{ #category : 'system startup' }
PhAProbe class >> shutDown: isImageQuitting [

	self all do: [ :each | each isLapsed ifFalse: [ each remove ] ]
]

{ #category : 'system startup' }
PhAProbe class >> startUp: isImageStarting [

	isImageStarting ifTrue: [ all := nil ].
	self all do: [ :each | each isRemoved ifTrue: [ each install ] ]
]

{ #category : 'running' }
PhAProbe class >> unlessBusy: aBlock [
	"A probe may sit in a method that probes use themselves."

	busyProcess == Processor activeProcess ifTrue: [ ^ nil ].
	busyProcess := Processor activeProcess.
	^ aBlock ensure: [ busyProcess := nil ]
]

{ #category : 'accessing' }
PhAProbe class >> valueLimit [

	^ 20
]

{ #category : 'private' }
PhAProbe >> act: aString for: aCaller [

	hits := hits + 1.
	watch ifNil: [ ^ aCaller = #job ifTrue: [ aString ifNil: [ name ] ifNotNil: [ name , ', since ' , aString ] ] ].
	aCaller = #job ifTrue: [ PhABridge current activeJob ifNotNil: [ :job | job log: name , ': ' , aString , String cr ] ].
	values addLast: aString.
	values size > self class valueLimit ifTrue: [ values removeFirst ].
	^ nil
]

{ #category : 'private' }
PhAProbe >> callerOf: aContext [
	"#job under a script or a test that the bridge runs, #bridge in its own work, or #background."

	| context isUnderEntry |
	context := aContext.
	isUnderEntry := false.
	[ context isNil ] whileFalse: [
		(PhAFrames isBridge: context) ifTrue: [ ^ isUnderEntry ifTrue: [ #job ] ifFalse: [ #bridge ] ].
		isUnderEntry := isUnderEntry or: [ context homeMethod isDoIt or: [ PhAStackCopy isEntry: context ] ].
		context := context sender ].
	^ #background
]

{ #category : 'accessing' }
PhAProbe >> condition: aString [

	condition := self expressionFor: aString
]

{ #category : 'describing' }
PhAProbe >> describe [

	^ (PhADefinitions referenceTo: methods first)
		  at: #id put: name;
		  at: #line put: (PhAPosition lineAt: statement start in: source);
		  at: #text put: (PhAText limit: (source copyFrom: statement start to: statement stop) lines first to: 100);
		  at: #condition put: (condition ifNotNil: [ condition source ]);
		  at: #watch put: (watch ifNotNil: [ watch source ]);
		  at: #hits put: hits;
		  at: #values put: values asArray;
		  at: #isLapsed put: self isLapsed;
		  yourself
]

{ #category : 'private' }
PhAProbe >> expressionFor: aString [

	^ aString ifNotNil: [ PhAProbeExpression source: aString at: (self statementIn: (self treeOf: methods first)) ]
]

{ #category : 'private' }
PhAProbe >> firstToRunIn: aNode [
	"A link before a send, an assignment or a return runs only after its operands have."

	(aNode isReturn or: [ aNode isAssignment ]) ifTrue: [ ^ self firstToRunIn: aNode value ].
	aNode isCascade ifTrue: [ ^ self firstToRunIn: aNode messages first ].
	aNode isDynamicArray ifTrue: [ ^ aNode statements ifEmpty: [ aNode ] ifNotEmpty: [ :all | self firstToRunIn: all first ] ].
	aNode isBlock ifTrue: [
		^ (aNode isInlined and: [ aNode statements isNotEmpty ]) ifTrue: [ self firstToRunIn: aNode statements first ] ifFalse: [ aNode parent ] ].
	aNode isMessage ifFalse: [ ^ aNode ].
	"An inlined loop works out its limit before its start."
	^ self firstToRunIn: ((aNode isInlined and: [ (aNode selector beginsWith: 'to:') and: [ aNode arguments first isMessage ] ])
			   ifTrue: [ aNode arguments first ]
			   ifFalse: [ aNode receiver ])
]

{ #category : 'running' }
PhAProbe >> hitIn: aContext [

	(self class unlessBusy: [ self reactIn: aContext ]) ifNotNil: [ :text | PhABreak signalFor: self in: aContext saying: text ]
]

{ #category : 'installing' }
PhAProbe >> install [

	statement := self statementIn: (self treeOf: methods first).
	nodes := methods collect: [ :each | self firstToRunIn: (self statementIn: (self treeOf: each)) ].
	link := MetaLink new
		        metaObject: self;
		        selector: #hitIn:;
		        arguments: #( #context );
		        control: #before;
		        options: #( #+ #optionCompileOnLinkInstallation );
		        yourself.
	nodes do: [ :each | each link: link ]
]

{ #category : 'private' }
PhAProbe >> isInstalled: aNode [

	| tree |
	tree := aNode methodNode.
	^ ((tree methodClass compiledMethodAt: tree selector ifAbsent: [ ^ false ]) reflectiveMethod ifNil: [ ^ false ]) ast == tree
]

{ #category : 'testing' }
PhAProbe >> isLapsed [

	^ nodes noneSatisfy: [ :each | self isInstalled: each ]
]

{ #category : 'testing' }
PhAProbe >> isRemoved [

	^ link isNil
]

{ #category : 'accessing' }
PhAProbe >> name [

	^ name
]

{ #category : 'accessing' }
PhAProbe >> name: aString [

	name := aString
]

{ #category : 'running' }
PhAProbe >> reactIn: aContext [
	"Answers why to stop, or nil."

	| caller |
	link ifNil: [ ^ nil ].
	caller := self callerOf: aContext.
	caller = #bridge ifTrue: [ ^ nil ].
	condition ifNotNil: [
		(condition valueIn: aContext ifFailed: [ :text | ^ self act: 'its condition ' , text for: caller ]) in: [ :verdict |
			verdict == false ifTrue: [ ^ nil ].
			verdict == true ifFalse: [ ^ self act: 'its condition gave ' , (PhAText safelyPrint: verdict upTo: 40) , ', not a Boolean' for: caller ] ] ].
	watch ifNil: [ ^ self act: nil for: caller ].
	^ self act: (PhAText safelyPrint: (watch valueIn: aContext ifFailed: [ :text | ^ self act: text for: caller ]) upTo: 200) for: caller
]

{ #category : 'installing' }
PhAProbe >> remove [
	"Taking a link out of a method that has been replaced would bring the old one back."

	link ifNil: [ ^ self ].
	nodes do: [ :each | (self isInstalled: each) ifTrue: [ each removeLink: link ] ].
	link := nil
]

{ #category : 'initialization' }
PhAProbe >> setMethods: someMethods position: anIndex [
	"A trait's method has a copy in each of its users."

	methods := someMethods.
	position := anIndex.
	source := someMethods first sourceCode.
	name := 'start'.
	hits := 0.
	values := OrderedCollection new
]

{ #category : 'private' }
PhAProbe >> statementIn: aMethodNode [
	"The innermost one around my position, or else the next."

	| statements |
	statements := (aMethodNode allChildren select: [ :each | each isSequence ]) flatCollect: [ :each | each statements ] as: Array.
	statements := statements sorted: [ :a :b | a start <= b start ].
	^ statements reversed detect: [ :each | position isNotNil and: [ position between: each start and: each stop ] ] ifNone: [
		  statements detect: [ :each | each start >= (position ifNil: [ 0 ]) ] ifNone: [ PhARefusal signal: 'There is no statement at or after that place.' ] ]
]

{ #category : 'private' }
PhAProbe >> treeOf: aMethod [
	"That of the method which is installed now, since each link makes a new one."

	| present |
	present := aMethod methodClass compiledMethodAt: aMethod selector.
	^ (present reflectiveMethod ifNil: [ present ]) ast
]

{ #category : 'accessing' }
PhAProbe >> watch: aString [

	watch := self expressionFor: aString
]
