"
I am a conversation starter, known as McpPrompt. My handler gets a Dictionary of arguments with string keys, and answers one with 'description' and 'messages'.

	McpPrompt name: 'greet' description: 'Say hello' handler: [ :arguments |
		{ 'messages' -> { McpPromptMessage user: 'Hello' } } asDictionary ]
"
Class {
	#name : 'PhAMcpPrompt',
	#superclass : 'PhAMcpDefinition',
	#instVars : [
		'arguments'
	],
	#category : 'PharoAgent-Bridge-Extensions',
	#package : 'PharoAgent-Bridge',
	#tag : 'Extensions'
}

{ #category : 'instance creation' }
PhAMcpPrompt class >> name: aName description: aString arguments: someArguments handler: aBlock [

	^ (self name: aName description: aString handler: aBlock) arguments: someArguments
]

{ #category : 'instance creation' }
PhAMcpPrompt class >> name: aName description: aString handler: aBlock [

	^ self new
		  name: aName;
		  description: aString;
		  handler: aBlock
]

{ #category : 'accessing' }
PhAMcpPrompt >> arguments [

	^ arguments
]

{ #category : 'accessing' }
PhAMcpPrompt >> arguments: anObject [

	arguments := anObject
]

{ #category : 'converting' }
PhAMcpPrompt >> fields [

	^ super fields copyWith: 'arguments' -> (arguments ifEmpty: [ nil ] ifNotEmpty: [ self dictionariesFor: arguments ])
]

{ #category : 'running' }
PhAMcpPrompt >> getWithArguments: aDictionary [

	arguments
		detect: [ :each | each isRequired and: [ (aDictionary includesKey: each name) not ] ]
		ifFound: [ :missing | self error: 'Missing required argument: ' , missing name ].
	^ handler cull: aDictionary
]

{ #category : 'initialization' }
PhAMcpPrompt >> initialize [

	super initialize.
	arguments := #(  )
]
