"
I check the classes with which Smalltalk code defines tools, prompts and resources.
"
Class {
	#name : 'PhAMcpProtocolTest',
	#superclass : 'TestCase',
	#category : 'PharoAgent-Bridge-Tests-Extensions',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Extensions'
}

{ #category : 'tests' }
PhAMcpProtocolTest >> testArgumentIsOptionalUnlessSaid [

	self deny: (PhAMcpPromptArgument name: 'a' description: 'A') isRequired.
	self assert: (PhAMcpPromptArgument required: 'a' description: 'A') isRequired.
	self assert: (PhAMcpPromptArgument name: 'a' description: 'A' required: true) isRequired
]

{ #category : 'tests' }
PhAMcpProtocolTest >> testEachNameIsAnEmptySubclass [

	(PhAPlatform packageNamed: 'LLM-Pharo-MCP') ifNotNil: [ self skip: 'pharo-mcp has the names' ].
	AgentMcp protocolNames do: [ :each |
		| class |
		class := Smalltalk globals at: each key.
		self assert: class superclass equals: each value.
		self assertEmpty: class selectors , class class selectors , class instVarNames ]
]

{ #category : 'tests' }
PhAMcpProtocolTest >> testMessageWithPicture [

	| message |
	message := PhAMcpPromptMessage role: 'user' content: (PhAMcpContentItem image: 'AAAA' mimeType: 'image/png').
	self assert: (STONJSON toString: message asDictionary) equals: '{"role":"user","content":{"type":"image","data":"AAAA","mimeType":"image/png"}}'
]

{ #category : 'tests' }
PhAMcpProtocolTest >> testNestedSchema [

	| schema |
	schema := PhAMcpSchema object: { ('tags' -> (PhAMcpSchema array: (PhAMcpSchema enum: #( 'a' )))) } required: #( 'tags' ).
	self
		assert: (STONJSON toString: schema asDictionary)
		equals: '{"type":"object","properties":{"tags":{"type":"array","items":{"type":"string","enum":["a"]}}},"required":["tags"]}'
]

{ #category : 'tests' }
PhAMcpProtocolTest >> testPromptNamesMissingArgument [

	| prompt |
	prompt := PhAMcpPrompt name: 'p' description: 'P' arguments: { (PhAMcpPromptArgument required: 'who' description: 'Who') } handler: [ :given | given at: 'who' ].
	self assert: (prompt getWithArguments: (Dictionary with: 'who' -> 'me')) equals: 'me'.
	self should: [ prompt getWithArguments: Dictionary new ] raise: Error withExceptionDo: [ :error | self assert: (error messageText endsWith: 'who') ]
]

{ #category : 'tests' }
PhAMcpProtocolTest >> testServerFindsAndRemovesByStringOrSymbol [

	| server prompt |
	server := PhAMcpServer name: 's' version: '1'.
	prompt := PhAMcpPrompt name: #greet description: 'G' handler: [ :given |  ].
	server addPrompt: prompt.
	self assert: (server promptNamed: 'greet') identicalTo: prompt.
	server removePrompt: #greet; removePrompt: 'unknown'.
	self assert: (server promptNamed: 'greet') isNil
]

{ #category : 'tests' }
PhAMcpProtocolTest >> testTemplateTakesUriApart [

	| template |
	template := PhAMcpResourceTemplate uriTemplate: 'shop://cart/{id}' name: 'Cart' description: 'C' handler: [ :parts | parts at: 'id' ].
	self assert: (template readWithUri: 'shop://cart/7') equals: '7'.
	self deny: (template matchesUri: 'shop://product/7').
	self deny: (template matchesUri: 'shop://cart/7/lines')
]

{ #category : 'tests' }
PhAMcpProtocolTest >> testToolRunByHandTurnsErrorIntoResult [

	| result |
	result := (PhAMcpTool name: 't' description: 'T' handler: [ :given | Error signal: 'No stock' ]) executeWith: Dictionary new.
	self assert: result isError.
	self assert: result content first text equals: 'No stock'
]
