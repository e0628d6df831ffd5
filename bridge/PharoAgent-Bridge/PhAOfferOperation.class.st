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
	^ ((methods collect: [ :each | each methodClass name , '>>' , each selector -> each ]) sort: [ :a :b | a key <= b key ])
	  , (AgentMcp servers collect: [ :each | 'server ' , each name asString -> each ])
]

{ #category : 'converting' }
PhAOfferOperation >> plain: anObject [

	^ self plain: anObject depth: 0
]

{ #category : 'converting' }
PhAOfferOperation >> plain: anObject depth: aCount [

	aCount > 50 ifTrue: [ PhARefusal signal: 'Its answer holds itself, or is nested more than 50 deep.' ].
	(anObject isNil or: [ anObject isString or: [ anObject isInteger or: [ anObject isKindOf: Boolean ] ] ]) ifTrue: [ ^ self withinLimit: anObject ].
	(anObject isNumber and: [ anObject asFloat isFinite ]) ifTrue: [ ^ anObject asFloat ].
	"A content item answers true to isText too."
	(anObject isCollection and: [ anObject isText ]) ifTrue: [ ^ self withinLimit: anObject asString ].
	anObject isDictionary ifTrue: [
		^ OrderedDictionary newFrom: (anObject associations collect: [ :each | each key asString -> (self plain: each value depth: aCount + 1) ]) ].
	(anObject isCollection and: [ anObject class isBytes not ]) ifTrue: [
		^ anObject asArray collect: [ :each | self plain: each depth: aCount + 1 ] ].
	(anObject isCollection not and: [ anObject respondsTo: #asDictionary ]) ifTrue: [ ^ self plain: anObject asDictionary depth: aCount + 1 ].
	PhARefusal signal: 'Its answer holds ' , (PhAText safelyPrint: anObject upTo: 60) , ' (' , anObject class name , '), which JSON cannot carry.'
]

{ #category : 'converting' }
PhAOfferOperation >> withinLimit: anObject [

	(anObject isString and: [ anObject size > (16 * 1024 * 1024) ]) ifTrue: [
		PhARefusal signal: 'Its answer holds a string that is longer than the limit of 16 MB.' ].
	^ anObject
]
