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
	^ PhAPlatform classes flatCollect: [ :class | { class. class classSide } ]
]

{ #category : 'running' }
PhASearch >> candidates [

	| kind |
	kind := self at: #kind.
	kind = 'implementors' ifTrue: [ ^ self implementors ].
	kind = 'senders' ifTrue: [ ^ self usersOfSelector ].
	kind = 'references' ifTrue: [ ^ self usersOfVariable ].
	^ self holdersOfText
]

{ #category : 'private' }
PhASearch >> hasSendOf: aSelector in: aMethod [
	"Unlike sendsSelector:, this stops at the first send, and skips the blocks that cannot hold one."

	| isSpecial |
	isSpecial := (Smalltalk specialSelectorIndexOrNil: aSelector) isNotNil.
	aMethod withAllBlocksDo: [ :code |
		(isSpecial or: [ code allLiterals pointsTo: aSelector ]) ifTrue: [
			| scanner |
			scanner := InstructionStream on: code.
			(scanner scanFor: [ :byte | scanner selectorToSendOrSelf == aSelector ]) ifTrue: [ ^ true ] ] ].
	^ false
]

{ #category : 'running' }
PhASearch >> holdersOfText [

	| text methods |
	text := PhAText inward: query.
	methods := self methodsSatisfying: [ :each | true ].
	methods size > 2000 ifTrue: [ methods := (PhASourceSieve for: text) sift: methods ].
	^ methods select: [ :each | each sourceCode includesSubstring: text caseSensitive: false ]
]

{ #category : 'private' }
PhASearch >> implementors [

	^ self inScope: (PhAMethodIndex for: job use: [ :index | index implementorsOf: query asSymbol ])
]

{ #category : 'private' }
PhASearch >> inScope: methods [

	^ (self at: #className) ifNil: [ methods ] ifNotNil: [ :name | methods select: [ :each | each methodClass instanceSide name = name ] ]
]

{ #category : 'testing' }
PhASearch >> isExcluded: aMethod [

	| name |
	name := PhADefinitions packageNameOf: aMethod.
	(self at: #package) ifNotNil: [ :wanted | name = wanted ifFalse: [ ^ true ] ].
	^ name = self class package name or: [ (self at: #except) includes: name ]
]

{ #category : 'testing' }
PhASearch >> isInlined: aSelector in: aMethod [
	"The compiler keeps an inlined selector as a literal. A literal that the source does not spell as a symbol can be nothing else."

	| isLiteral source |
	isLiteral := false.
	aMethod withAllBlocksDo: [ :code |
		1 to: code numLiterals - code literalsToSkip do: [ :index | (code literalAt: index) == aSelector ifTrue: [ isLiteral := true ] ] ].
	isLiteral ifFalse: [ ^ false ].
	source := aMethod sourceCode.
	^ ((source includesSubstring: '#' , aSelector) or: [ source includesSubstring: '#''' , aSelector ]) not
]

{ #category : 'testing' }
PhASearch >> isSender: aMethod [
	"The bytecodes show most sends. Parsing is slow, and is left for the doubtful cases."

	| selector |
	selector := query asSymbol.
	^ (self hasSendOf: selector in: aMethod) or: [
		  (self isInlined: selector in: aMethod) or: [ aMethod parseTree sendNodes anySatisfy: [ :each | each selector = selector ] ] ]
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
PhASearch >> run [

	| found sending others |
	query := self at: #query.
	found := self candidates reject: [ :each | each isFromTrait or: [ self isExcluded: each ] ].
	sending := OrderedCollection new.
	others := OrderedCollection new.
	found do: [ :each | (((self at: #kind) ~= 'senders' or: [ self isSender: each ]) ifTrue: [ sending ] ifFalse: [ others ]) add: each ].
	^ {
		  (#hits -> (self pageOf: sending asArray in: (self at: #hits))).
		  (#symbols -> (self pageOf: others asArray in: (self at: #symbols))) } asDictionary
]

{ #category : 'private' }
PhASearch >> usersOfSelector [

	^ self inScope: (PhAMethodIndex for: job use: [ :index | index sendersOf: query asSymbol ])
]

{ #category : 'private' }
PhASearch >> usersOfVariable [

	^ self inScope: (PhAMethodIndex for: job use: [ :index | index referencesTo: query asSymbol ])
]
