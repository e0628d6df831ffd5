"
I check what the image lists as its own tools, prompts and resources, and how one is used.
"
Class {
	#name : 'PhAOffersTest',
	#superclass : 'PhACodeTestCase',
	#instVars : [
		'server'
	],
	#category : 'PharoAgent-Bridge-Tests-Extensions',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Extensions'
}

{ #category : 'helpers' }
PhAOffersTest >> answerOf: aBlock [

	(server addTool: (PhAMcpTool name: 't' description: 'T' handler: aBlock)) start.
	^ self run: PhAUseOffer with: { (#kind -> 'tool'). (#origin -> 'server PhAOffersTest'). (#key -> 't'). (#arguments -> Dictionary new) }
]

{ #category : 'helpers' }
PhAOffersTest >> listing [

	^ self run: PhAListOffers with: { (#skip -> #(  )) }
]

{ #category : 'helpers' }
PhAOffersTest >> offeredNames [
	"The image may have offers of its own."

	^ (self listing at: #offers)
		  select: [ :each | (each at: #origin) includesSubstring: 'PhA' ]
		  thenCollect: [ :each | (each at: #definition) at: 'name' ]
]

{ #category : 'helpers' }
PhAOffersTest >> returningHandler [

	^ [ :given | ^ 'early' ]
]

{ #category : 'helpers' }
PhAOffersTest >> run: anOperationClass with: someAssociations [

	| job |
	job := PhAJob for: { (#id -> 0). (#op -> 'describe'). (#timeout -> 10000) } asDictionary in: PhAUnpluggedBridge new.
	^ (anOperationClass job: job arguments: someAssociations asDictionary) run
]

{ #category : 'running' }
PhAOffersTest >> setUp [

	super setUp.
	server := PhAMcpServer name: 'PhAOffersTest' version: '1'
]

{ #category : 'running' }
PhAOffersTest >> tearDown [

	server stop.
	super tearDown
]

{ #category : 'tests' }
PhAOffersTest >> testAnswerBecomesPlainData [

	self assert: (self answerOf: [ { (1 / 2). 'a' asText. (Set with: nil) } ]) equals: #( 0.5 'a' #( nil ) )
]

{ #category : 'tests' }
PhAOffersTest >> testAnswerThatJsonCannotCarryIsRefused [

	| loop |
	loop := Array new: 1.
	loop at: 1 put: loop.
	{ loop. (1 @ 2). Float nan. #[ 1 ] } do: [ :each | self should: [ self answerOf: [ each ] ] raise: PhARefusal ]
]

{ #category : 'tests' }
PhAOffersTest >> testContentItemKeepsItsFields [

	self assert: ((self answerOf: [ PhAMcpContentItem text: 'tea' ]) at: 'text') equals: 'tea'
]

{ #category : 'tests' }
PhAOffersTest >> testOnlyServersCanBeServed [

	self should: [ AgentMcp serve: 3 ] raise: Error
]

{ #category : 'tests' }
PhAOffersTest >> testPragmaLeavesWithItsClass [

	| box |
	box := self installBox.
	box class compile: 'tools <mcpTool> ^ #( ''a'' ''b'' ) collect: [ :each | PhAMcpTool name: each description: each handler: [ ] ]'.
	self assert: self offeredNames equals: #( 'a' 'b' ).
	box removeFromSystem.
	self assertEmpty: self offeredNames
]

{ #category : 'tests' }
PhAOffersTest >> testPragmaOfTraitCountsForItsUser [

	| trait |
	trait := (Trait << #PhATOffering) package: 'PhAScratch'; install.
	trait classSide compile: 'tool <mcpTool> ^ PhAMcpTool name: self name description: ''T'' handler: [ ]'.
	(Object << #PhABox) traits: { trait }; package: 'PhAScratch'; install.
	self assert: self offeredNames equals: #( 'PhABox' ).
	(PhAPlatform classNamed: #PhABox) removeFromSystem
]

{ #category : 'tests' }
PhAOffersTest >> testReturnInHandlerIsItsAnswer [

	self assert: (self answerOf: self returningHandler) equals: 'early'
]

{ #category : 'tests' }
PhAOffersTest >> testServerIsOfferedFromStartUntilStop [

	server addTool: (PhAMcpTool name: 'own' description: 'O' handler: [  ]).
	self assertEmpty: self offeredNames.
	server start.
	self assert: self offeredNames equals: #( 'own' ).
	server stop.
	self assertEmpty: self offeredNames
]

{ #category : 'tests' }
PhAOffersTest >> testServerReplacesItsNamesake [

	((PhAMcpServer name: server name version: '0') addTool: (PhAMcpTool name: 'old' description: 'O' handler: [  ])) start.
	(server addTool: (PhAMcpTool name: 'new' description: 'N' handler: [  ])) start.
	self assert: self offeredNames equals: #( 'new' )
]
