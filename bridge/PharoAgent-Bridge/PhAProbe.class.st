"
I am a breakpoint, or a watch that records a value and does not stop. My PhAProbeSite calls me before one statement.

I lapse when my method is compiled again. I am taken out while the image is saved, so a restart ends me. I never act in the bridge's own work, and stop only a script or a test, since nobody would see another process stand.
"
Class {
	#name : 'PhAProbe',
	#superclass : 'Object',
	#instVars : [
		'name',
		'site',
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

	PhASession register: self.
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
	probe := self in: aMethod copies: { aMethod } at: nil.
	aMethod ast statements ifNotEmpty: [ probe install ].
	^ probe
]

{ #category : 'instance creation' }
PhAProbe class >> in: aMethod copies: someMethods at: aPosition [

	^ self new setSite: (PhAProbeSite in: aMethod copies: someMethods at: aPosition)
]

{ #category : 'registry' }
PhAProbe class >> remove: aProbe [

	all := self all copyWithout: aProbe.
	aProbe remove
]

{ #category : 'system startup' }
PhAProbe class >> shutDown: isImageQuitting [

	self all do: [ :each | each site isLapsed ifFalse: [ each remove ] ]
]

{ #category : 'system startup' }
PhAProbe class >> startUp: isImageStarting [

	isImageStarting ifTrue: [ all := nil ].
	self all do: [ :each | each site isRemoved ifTrue: [ each install ] ]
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

	^ site describe
		  at: #id put: name;
		  at: #condition put: (condition ifNotNil: [ condition source ]);
		  at: #watch put: (watch ifNotNil: [ watch source ]);
		  at: #hits put: hits;
		  at: #values put: values asArray;
		  yourself
]

{ #category : 'private' }
PhAProbe >> expressionFor: aString [

	^ aString ifNotNil: [ PhAProbeExpression source: aString at: site presentStatement ]
]

{ #category : 'running' }
PhAProbe >> hitIn: aContext [

	(self class unlessBusy: [ self reactIn: aContext ]) ifNotNil: [ :text | PhABreak signalFor: self in: aContext saying: text ]
]

{ #category : 'private' }
PhAProbe >> holdsIn: aContext onFault: aBlock [
	"A faulty condition holds, so that its fault is seen."

	| verdict |
	condition ifNil: [ ^ true ].
	verdict := condition valueIn: aContext ifFailed: [ :text |
		           aBlock value: text.
		           true ].
	(verdict == true or: [ verdict == false ]) ifFalse: [ aBlock value: 'gave ' , (PhAText safelyPrint: verdict upTo: 40) , ', not a Boolean' ].
	^ verdict ~~ false
]

{ #category : 'installing' }
PhAProbe >> install [

	site install: self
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

	| caller fault |
	site isRemoved ifTrue: [ ^ nil ].
	caller := self callerOf: aContext.
	caller = #bridge ifTrue: [ ^ nil ].
	(self holdsIn: aContext onFault: [ :text | fault := 'its condition ' , text ]) ifFalse: [ ^ nil ].
	hits := hits + 1.
	watch ifNil: [ ^ caller = #job ifTrue: [ fault ifNil: [ name ] ifNotNil: [ name , ', since ' , fault ] ] ].
	self record: (fault ifNil: [ self watchedIn: aContext ]) for: caller.
	^ nil
]

{ #category : 'private' }
PhAProbe >> record: aString for: aCaller [

	aCaller = #job ifTrue: [ PhABridge current activeJob ifNotNil: [ :job | job log: name , ': ' , aString , String cr ] ].
	values addLast: aString.
	values size > self class valueLimit ifTrue: [ values removeFirst ]
]

{ #category : 'installing' }
PhAProbe >> remove [

	site remove
]

{ #category : 'initialization' }
PhAProbe >> setSite: aSite [

	site := aSite.
	name := 'start'.
	hits := 0.
	values := OrderedCollection new
]

{ #category : 'accessing' }
PhAProbe >> site [

	^ site
]

{ #category : 'accessing' }
PhAProbe >> watch: aString [

	watch := self expressionFor: aString
]

{ #category : 'private' }
PhAProbe >> watchedIn: aContext [

	^ PhAText safelyPrint: (watch valueIn: aContext ifFailed: [ :text | ^ text ]) upTo: 200
]
