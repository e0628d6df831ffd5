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
PhASearch >> candidates [

	| kind |
	kind := self at: #kind.
	kind = 'implementors' ifTrue: [ ^ self implementors ].
	kind = 'senders' ifTrue: [ ^ self usersOfSelector ].
	kind = 'references' ifTrue: [ ^ self usersOfVariable ].
	^ self holdersOfText
]

{ #category : 'private' }
PhASearch >> classes [

	(self at: #className) ifNotNil: [ :name | ^ { (PhAPlatform classNamed: name) } copyWithout: nil ].
	(self at: #package) ifNotNil: [ :name | ^ (PhAPlatform packageNamed: name) ifNil: [ #(  ) ] ifNotNil: [ :package | PhAPlatform classesIn: package ] ].
	^ PhAPlatform classes
]

{ #category : 'running' }
PhASearch >> holdersOfText [

	| text methods |
	text := PhAText inward: query.
	methods := self methods.
	methods size > 2000 ifTrue: [ methods := (PhASourceSieve for: text) sift: methods ].
	^ methods select: [ :each | (PhADefinitions sourceOf: each) includesSubstring: text caseSensitive: false ]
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

{ #category : 'private' }
PhASearch >> methods [

	^ Array streamContents: [ :stream |
		  self classes do: [ :class | { class. class classSide } do: [ :side | side methodDict valuesDo: [ :each | stream nextPut: each ] ] ] ]
]

{ #category : 'private' }
PhASearch >> onlyMentioningAmong: methods [

	| finder |
	(self at: #kind) = 'senders' ifFalse: [ ^ #(  ) ].
	finder := PhASendFinder for: query asSymbol.
	^ methods reject: [ :each | finder isSentBy: each ]
]

{ #category : 'running' }
PhASearch >> pageOf: methods in: aRange [

	| sorted |
	sorted := PhADefinitions sortedByName: methods.
	^ {
		  (#total -> methods size).
		  (#methods -> (((aRange at: #offset) + 1 to: ((aRange at: #offset) + (aRange at: #limit) min: sorted size))
			    collect: [ :index | PhADefinitions ofMethod: (sorted at: index) value ])) } asDictionary
]

{ #category : 'running' }
PhASearch >> run [

	| found symbols |
	query := self at: #query.
	found := self candidates reject: [ :each | each isFromTrait or: [ self isExcluded: each ] ].
	symbols := (self onlyMentioningAmong: found) asIdentitySet.
	^ {
		  (#hits -> (self pageOf: (found reject: [ :each | symbols includes: each ]) in: (self at: #hits))).
		  (#symbols -> (self pageOf: symbols asArray in: (self at: #symbols))) } asDictionary
]

{ #category : 'private' }
PhASearch >> usersOfSelector [

	^ self inScope: (PhAMethodIndex for: job use: [ :index | index sendersOf: query asSymbol ])
]

{ #category : 'private' }
PhASearch >> usersOfVariable [

	^ self inScope: (PhAMethodIndex for: job use: [ :index | index referencesTo: query asSymbol ])
]
