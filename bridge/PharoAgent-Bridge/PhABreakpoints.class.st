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

	| method copies probe |
	PhAProbe all size < self class limit ifFalse: [
		PhARefusal signal: ('There are {1} breakpoints and watches already. Remove one first.' format: { self class limit }) ].
	method := self method.
	copies := (self copiesOf: method) ifEmpty: [ PhARefusal signal: 'No class uses that method of the trait.' ].
	copies do: [ :each | self refuseUndeclaredIn: each ].
	probe := PhAProbe in: method copies: copies at: (self positionIn: method sourceCode).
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
PhABreakpoints >> copiesOf: aMethod [
	"Those that run for it. A trait's method is copied into each user, also under an alias, and through other traits."

	aMethod methodClass isTrait ifFalse: [ ^ { aMethod } ].
	^ aMethod methodClass traitUsers asArray flatCollect: [ :user |
		  (user methods select: [ :each | self is: each copyOf: aMethod ]) flatCollect: [ :each | self copiesOf: each ] ]
]

{ #category : 'private' }
PhABreakpoints >> is: aMethod copyOf: aTraitMethod [

	| user |
	user := aMethod methodClass.
	^ (user includesLocalSelector: aMethod selector) not and: [
		  (user traitComposition compiledMethodAt: aMethod selector ifAbsent: [ nil ]) == aTraitMethod ]
]

{ #category : 'private' }
PhABreakpoints >> method [

	| method |
	method := (PhADefinitions methodAt: (self at: #method)) ifNil: [ PhARefusal signal: 'That method is not loaded in the image.' ].
	(method methodClass package == self class package or: [ method isRealPrimitive ]) ifTrue: [
		PhARefusal signal: 'A primitive or a method of the bridge cannot hold a breakpoint. Put it in a sender.' ].
	^ method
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
