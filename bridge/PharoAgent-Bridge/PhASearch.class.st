"
I find the methods that implement, send, refer to or contain something, outside the packages that the keeper's side searches itself. I answer how many there are and one page of them.

A method that has a selector only as a symbol is listed after those that send it.
"
Class {
	#name : 'PhASearch',
	#superclass : 'PhAOperation',
	#instVars : [
		'query'
	],
	#category : 'PharoAgent-Bridge-Queries',
	#package : 'PharoAgent-Bridge',
	#tag : 'Queries'
}

{ #category : 'accessing' }
PhASearch class >> operationName [

	^ 'search'
]

{ #category : 'running' }
PhASearch >> behaviors [

	(self at: #className) ifNotNil: [ :name |
		^ (PhAPlatform classNamed: name) ifNil: [ #(  ) ] ifNotNil: [ :class | { class. class classSide } ] ].
	(self at: #package) ifNotNil: [ :name |
		^ (PhAPlatform packageNamed: name) ifNil: [ #(  ) ] ifNotNil: [ :package |
			  package classes asArray flatCollect: [ :class | { class. class classSide } ] ] ].
	^ Smalltalk globals allBehaviors asArray
]

{ #category : 'running' }
PhASearch >> candidates [

	| kind |
	kind := self at: #kind.
	kind = 'implementors' ifTrue: [ ^ self implementors ].
	kind = 'senders' ifTrue: [ ^ self usersOfSelector ].
	kind = 'references' ifTrue: [ ^ self methodsSatisfying: self referenceTest ].
	^ self methodsSatisfying: [ :each | each sourceCode includesSubstring: (PhAText inward: query) caseSensitive: false ]
]

{ #category : 'running' }
PhASearch >> does: aMethod accessSlot: aName [

	^ (aMethod methodClass hasSlotNamed: aName) and: [ (aMethod methodClass slotNamed: aName) isAccessedIn: aMethod ]
]

{ #category : 'running' }
PhASearch >> implementors [

	| selector |
	selector := query asSymbol.
	^ (self behaviors select: [ :each | each includesSelector: selector ]) collect: [ :each | each >> selector ]
]

{ #category : 'testing' }
PhASearch >> isExcluded: aMethod [

	| name |
	name := PhADefinitions packageNameOf: aMethod.
	(self at: #package) ifNotNil: [ :wanted | name = wanted ifFalse: [ ^ true ] ].
	^ name = self class package name or: [ (self at: #except) includes: name ]
]

{ #category : 'testing' }
PhASearch >> isSender: aMethod [
	"The bytecodes show most sends. Only the source shows one that the compiler inlined."

	| selector |
	selector := query asSymbol.
	^ (aMethod sendsSelector: selector) or: [ aMethod parseTree sendNodes anySatisfy: [ :each | each selector = selector ] ]
]

{ #category : 'running' }
PhASearch >> methodsSatisfying: aBlock [

	^ Array streamContents: [ :stream |
		  self behaviors do: [ :behavior |
			  behavior methodDict valuesDo: [ :each | (aBlock value: each) ifTrue: [ stream nextPut: each ] ] ] ]
]

{ #category : 'running' }
PhASearch >> pageOf: methods in: aRange [

	| sorted |
	sorted := (methods collect: [ :each | each methodClass name , '>>' , each selector -> each ]) sort: [ :a :b | a key <= b key ].
	^ {
		  (#total -> methods size).
		  (#methods -> (((aRange at: #offset) + 1 to: ((aRange at: #offset) + (aRange at: #limit) min: sorted size))
			    collect: [ :index | PhADefinitions ofMethod: (sorted at: index) value ])) } asDictionary
]

{ #category : 'running' }
PhASearch >> referenceTest [

	| name |
	name := query asSymbol.
	^ [ :each |
	  (each hasLiteralSuchThat: [ :literal | literal isVariableBinding and: [ literal key == name ] ]) or: [
		  name first isLowercase and: [ self does: each accessSlot: name ] ] ]
]

{ #category : 'running' }
PhASearch >> run [

	| found sending |
	query := self at: #query.
	found := self candidates reject: [ :each | each isFromTrait or: [ self isExcluded: each ] ].
	sending := (self at: #kind) = 'senders' ifTrue: [ found select: [ :each | self isSender: each ] ] ifFalse: [ found ].
	^ {
		  (#hits -> (self pageOf: sending in: (self at: #hits))).
		  (#symbols -> (self pageOf: (found difference: sending) in: (self at: #symbols))) } asDictionary
]

{ #category : 'running' }
PhASearch >> usersOfSelector [

	| selector index |
	selector := query asSymbol.
	index := Smalltalk specialSelectorIndexOrNil: selector.
	^ self methodsSatisfying: [ :each | each hasSelector: selector specialSelectorIndex: index ]
]
