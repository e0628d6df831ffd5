"
I am what listing and using the image's prompts, tools and resources share. They are told apart by what they understand, so those of pharo-mcp count as ours do.
An origin is a method with a pragma, or a server. A method is run anew each time, so nothing that it made outlives its code.
"
Class {
	#name : 'PhAOfferOperation',
	#superclass : 'PhAOperation',
	#category : 'PharoAgent-Bridge-Extensions',
	#package : 'PharoAgent-Bridge',
	#tag : 'Extensions'
}

{ #category : 'testing' }
PhAOfferOperation class >> isAvailable [

	^ PhAPlatform hasCodeModel
]

{ #category : 'running' }
PhAOfferOperation >> callUserCode: aBlock [
	"Stacks that are shown or kept end here."

	^ aBlock value
]

{ #category : 'origins' }
PhAOfferOperation >> definitionsFrom: anOrigin [

	anOrigin isCompiledMethod ifFalse: [ ^ AgentMcp definitionsIn: anOrigin ].
	(anOrigin methodClass isClassSide and: [ anOrigin numArgs = 0 ]) ifFalse: [
		PhARefusal signal: 'The pragma belongs on a class-side method with no arguments.' ].
	^ self flatten: (self callUserCode: [ anOrigin methodClass instanceSide perform: anOrigin selector ])
]

{ #category : 'origins' }
PhAOfferOperation >> flatten: anObject [

	(anObject isCollection and: [ anObject isString not ]) ifTrue: [ ^ anObject asArray flatCollect: [ :each | self flatten: each ] ].
	^ (anObject isBehavior not and: [ anObject respondsTo: #addTool: ])
		  ifTrue: [ AgentMcp definitionsIn: anObject ]
		  ifFalse: [ { anObject } ]
]

{ #category : 'definitions' }
PhAOfferOperation >> kindOf: aDefinition [

	^ (self kinds
		   detect: [ :each | aDefinition respondsTo: each second ]
		   ifNone: [
			   PhARefusal signal: 'It answers ' , (PhAText safelyPrint: aDefinition upTo: 60)
				   , ', which is no McpPrompt, McpTool, McpResource or McpServer.' ])
]

{ #category : 'definitions' }
PhAOfferOperation >> kinds [
	"Each is its name, the message that runs it, and the one that answers its key."

	^ #( #( #prompt #getWithArguments: #name ) #( #tool #executeWith: #name ) #( #template #readWithUri: #uriTemplate ) #( #resource #read #uri ) )
]

{ #category : 'origins' }
PhAOfferOperation >> origins [

	| methods |
	methods := (AgentMcp pragmas collect: [ :each | each method ]) asIdentitySet asArray.
	^ (PhADefinitions sortedByName: methods) , (AgentMcp servers collect: [ :each | 'server ' , each name asString -> each ])
]
