"
I move a stopped process on with Pharo's DebugSession. That goes by single sends, and each would cost a caller a round trip, so I go by statements, and through Pharo's own methods unless asked to stop in them.
"
Class {
	#name : 'PhAStepper',
	#superclass : 'Object',
	#instVars : [
		'process',
		'session',
		'frames',
		'deadline',
		'returned'
	],
	#category : 'PharoAgent-Bridge-Debugging',
	#package : 'PharoAgent-Bridge',
	#tag : 'Debugging'
}

{ #category : 'private' }
PhAStepper class >> isTrap: aContext [

	^ aContext isNotNil and: [
		  (PhAText classOf: aContext receiver) == FullBlockClosure and: [
			  aContext isBlockContext not and: [ #( #contextEnsure: #contextOn:do: ) includes: aContext receiver compiledBlock method selector ] ] ]
]

{ #category : 'instance creation' }
PhAStepper class >> on: aProcess frames: someFrames until: aClockValue [

	^ self new setProcess: aProcess frames: someFrames deadline: aClockValue
]

{ #category : 'accessing' }
PhAStepper class >> simulationLimit [
	"Steps through Pharo's own code, after which the rest of it runs at full speed."

	^ 20000
]

{ #category : 'stepping' }
PhAStepper class >> withoutTraps: aContext [
	"Pharo puts frames into a stack to get control back at the end of a step. They must go where the step was given up."

	aContext stack reverseDo: [ :each | (self isTrap: each sender) ifTrue: [ each privSender: each sender sender ] ].
	^ aContext
]

{ #category : 'testing' }
PhAStepper >> canGoOn [

	^ self exception isNil and: [ self isLate not and: [ frames contexts last isDead not ] ]
]

{ #category : 'private' }
PhAStepper >> caught [
	"Where Pharo has caught an exception during a step, its handler is on top of the stack."

	^ (self top isBlockContext and: [ self top homeMethod selector = #runUntilErrorOrReturnFrom: and: [ self top numArgs = 1 ] ]) ifTrue: [ self top tempAt: 1 ]
]

{ #category : 'private' }
PhAStepper >> completeTo: aContext [

	process completeTo: aContext.
	self passOnCaught
]

{ #category : 'accessing' }
PhAStepper >> exception [
	"What ended a step early, or nil. A warning is left to the guard, which notes it."

	self top selector = #raiseUnhandledError ifFalse: [ ^ self caught ].
	^ (self top receiver isKindOf: Warning) ifFalse: [ self top receiver ]
]

{ #category : 'private' }
PhAStepper >> goOnTo: isWanted [

	| steps |
	steps := 0.
	[ self canGoOn and: [ (isWanted value: self top) not ] ] whileTrue: [
		steps := steps + 1.
		((steps > self class simulationLimit and: [ self isSignalling not ]) or: [ self isClosed: self top ])
			ifTrue: [ self stepOver: self top sender ]
			ifFalse: [ session stepInto: self top ] ]
]

{ #category : 'private' }
PhAStepper >> hasHandlerFor: anException below: aContext [

	| handler |
	handler := aContext nextHandlerContext.
	[ handler isNil ] whileFalse: [
		(handler exceptionClass handles: anException) ifTrue: [ ^ true ].
		handler := handler nextHandlerContext ].
	^ false
]

{ #category : 'stepping' }
PhAStepper >> into: aContext library: entersLibrary [

	| statement |
	statement := self statementOf: aContext.
	self top == aContext ifFalse: [
		self stepOver: aContext.
		self goOnTo: (self wantedAfter: aContext library: entersLibrary) ].
	[ self canGoOn and: [ self isIn: aContext at: statement ] ] whileTrue: [
		session stepInto: aContext.
		self goOnTo: (self wantedAfter: aContext library: entersLibrary) ]
]

{ #category : 'testing' }
PhAStepper >> isClosed: aContext [
	"No step ends in such a frame."

	^ (PhAFrames isBridge: aContext) or: [ PhASymbolLock isTakenBy: aContext ]
]

{ #category : 'private' }
PhAStepper >> isIn: aContext at: aStatement [

	^ self top == aContext and: [ (self statementOf: aContext) ifNil: [ true ] ifNotNil: [ :now | now = aStatement ] ]
]

{ #category : 'testing' }
PhAStepper >> isLate [

	^ Time millisecondClockValue >= deadline
]

{ #category : 'private' }
PhAStepper >> isSignalling [
	"At full speed, Pharo would catch the exception once more."

	^ (PhAText classOf: self top receiver) includesBehavior: Exception
]

{ #category : 'stepping' }
PhAStepper >> out: aContext [

	| caller sender |
	caller := frames callerOf: aContext.
	sender := aContext sender.
	self completeTo: sender.
	self top == sender ifTrue: [
		returned := Array with: sender top.
		self completeTo: caller ].
	self top == caller
		ifTrue: [ process stepToSendOrReturn ]
		ifFalse: [ self goOnTo: (self wantedAfter: aContext library: false) ]
]

{ #category : 'stepping' }
PhAStepper >> over: aContext [

	| statement |
	statement := self statementOf: aContext.
	[
	self stepOver: aContext.
	self canGoOn and: [ self isIn: aContext at: statement ] ] whileTrue.
	self goOnTo: (self wantedAfter: aContext library: false)
]

{ #category : 'private' }
PhAStepper >> passOnCaught [
	"Pharo also catches an error that a frame further down would handle. That one is signalled again, so stepping changes no outcome."

	| signal |
	(self caught isNil or: [ self caught isKindOf: Halt ]) ifTrue: [ ^ self ].
	signal := PhAPlatform signalContextOf: self caught.
	(self hasHandlerFor: self caught below: signal) ifTrue: [ process suspendedContext: (signal privRefresh; yourself) ]
]

{ #category : 'stepping' }
PhAStepper >> restart: aContext [
	"A primitive, such as that of a plain getter, answers at once. Pharo then leaves the process on the dead context."

	| sender |
	sender := aContext sender.
	self rewind: aContext.
	self top isDead ifFalse: [ ^ self ].
	returned := Array with: sender top.
	process
		suspendedContext: sender;
		stepToSendOrReturn
]

{ #category : 'stepping' }
PhAStepper >> return: anObject from: aContext [

	session returnValue: anObject from: aContext.
	self exception ifNil: [ process stepToSendOrReturn ]
]

{ #category : 'accessing' }
PhAStepper >> returned [
	"An array with the value of the frame that was stepped out of, or nil."

	^ returned
]

{ #category : 'private' }
PhAStepper >> rewind: aContext [
	"A new context, since the present method may need a larger one."

	| method arguments |
	method := frames presentMethodOf: aContext.
	(aContext isBlockContext or: [ method == aContext method ]) ifTrue: [ ^ session restart: aContext ].
	arguments := aContext arguments.
	(process popTo: aContext) == aContext ifFalse: [ ^ self ].
	process
		suspendedContext: (Context sender: aContext sender receiver: aContext receiver method: method arguments: arguments);
		stepToSendOrReturn
]

{ #category : 'initialization' }
PhAStepper >> setProcess: aProcess frames: someFrames deadline: aClockValue [

	process := aProcess.
	frames := someFrames.
	deadline := aClockValue.
	session := DebugSession named: 'pharo-agent' on: aProcess startedAt: aProcess suspendedContext
]

{ #category : 'private' }
PhAStepper >> statementOf: aContext [

	^ (PhAPosition of: aContext isTop: aContext == self top) statement
]

{ #category : 'private' }
PhAStepper >> stepOver: aContext [

	session stepOver: aContext.
	self passOnCaught
]

{ #category : 'accessing' }
PhAStepper >> top [

	^ process suspendedContext
]

{ #category : 'private' }
PhAStepper >> wantedAfter: aContext library: entersLibrary [

	(entersLibrary or: [ (frames isOwn: aContext) not ]) ifTrue: [ ^ [ :each | (self isClosed: each) not ] ].
	^ [ :each | frames isOwn: each ]
]
