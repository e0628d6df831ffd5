"
I set or remove a breakpoint or a watch, and list them all with what they have seen.
"
Class {
	#name : 'PhABreakpoints',
	#superclass : 'PhADebuggingOperation',
	#category : 'PharoAgent-Bridge-Debugging',
	#package : 'PharoAgent-Bridge',
	#tag : 'Debugging'
}

{ #category : 'testing' }
PhABreakpoints class >> isAvailable [

	^ PhADebug isAvailable and: [ PhAPlatform has: #MetaLink ]
]

{ #category : 'accessing' }
PhABreakpoints class >> limit [

	^ 20
]

{ #category : 'accessing' }
PhABreakpoints class >> operationName [

	^ 'breakpoints'
]

{ #category : 'running' }
PhABreakpoints >> add [

	| methods probe |
	PhAProbe all size < self class limit ifFalse: [
		PhARefusal signal: ('There are {1} breakpoints and watches already. Remove one first.' format: { self class limit }) ].
	methods := self methods.
	methods do: [ :each | self refuseUndeclaredIn: each ].
	probe := PhAProbe in: methods at: (self positionIn: methods first sourceCode).
	probe
		condition: (self at: #condition);
		watch: (self at: #watch).
	PhAProbe add: probe.
	^ probe
]

{ #category : 'running' }
PhABreakpoints >> answer [

	| added removed |
	removed := (self at: #remove) ifNil: [ #(  ) ] ifNotNil: [ :name | (self probesNamed: name) collect: [ :each | self remove: each ] ].
	added := (self at: #method) ifNotNil: [ self add name ].
	^ {
		  (#added -> added).
		  (#removed -> removed).
		  (#probes -> (PhAProbe all collect: [ :each | each describe ])) } asDictionary
]

{ #category : 'private' }
PhABreakpoints >> methods [

	| method owner |
	method := (PhADefinitions methodAt: (self at: #method)) ifNil: [ PhARefusal signal: 'That method is not loaded in the image.' ].
	owner := method methodClass.
	(owner package == self class package or: [ method isRealPrimitive ]) ifTrue: [
		PhARefusal signal: 'A primitive or a method of the bridge cannot hold a breakpoint. Put it in a sender.' ].
	owner isTrait ifFalse: [ ^ { method } ].
	^ ((SystemNavigation default allImplementorsOf: method selector) asArray select: [ :each | each methodClass isTrait not and: [ each origin == owner ] ])
		  ifEmpty: [ PhARefusal signal: 'No class uses that method of the trait.' ]
]

{ #category : 'private' }
PhABreakpoints >> positionIn: aString [

	(self at: #at) ifNotNil: [ :text |
		^ (aString findString: (PhAText inward: text)) in: [ :index |
			  index = 0 ifTrue: [ PhARefusal signal: 'The method does not hold the text ' , text ].
			  index ] ].
	^ (self at: #line) ifNotNil: [ :line | self startOfLine: line in: aString ]
]

{ #category : 'private' }
PhABreakpoints >> probesNamed: aName [

	aName = 'all' ifTrue: [ ^ PhAProbe all ].
	^ (PhAProbe all select: [ :each | each name = aName ]) ifEmpty: [
		  PhARefusal signal: 'There is no breakpoint or watch ' , aName , '. None outlasts a restart of the image.' ]
]

{ #category : 'private' }
PhABreakpoints >> refuseUndeclaredIn: aMethod [

	(PhAProbeSite undeclaredIn: aMethod) ifNotEmpty: [ :names |
		PhARefusal signal: 'The method uses ' , names first , ', which is not declared, so Pharo cannot hold a breakpoint in it. Define that first, or put the breakpoint in a sender.' ]
]

{ #category : 'private' }
PhABreakpoints >> remove: aProbe [
	"Answers it as it last was."

	| description |
	description := aProbe describe.
	PhAProbe remove: aProbe.
	^ description
]

{ #category : 'private' }
PhABreakpoints >> startOfLine: aNumber in: aString [

	| line |
	line := 0.
	aString lineIndicesDo: [ :start :end :endWithBreak |
		line := line + 1.
		line = aNumber ifTrue: [ ^ aString skipDelimiters: Character separators startingAt: start ] ].
	PhARefusal signal: 'That line is not in the method. Give a line as frames show it, or some of its text as at.'
]
