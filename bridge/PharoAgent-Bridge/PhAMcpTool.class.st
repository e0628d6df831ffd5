"
I am a tool, known as McpTool. My handler gets a Dictionary of arguments that fit my schema, and answers an McpToolResult.

	McpTool name: 'today' description: 'The date' handler: [ :arguments | McpToolResult successText: Date today printString ]
"
Class {
	#name : 'PhAMcpTool',
	#superclass : 'PhAMcpDefinition',
	#instVars : [
		'inputSchema',
		'annotations'
	],
	#category : 'PharoAgent-Bridge-Extensions',
	#package : 'PharoAgent-Bridge',
	#tag : 'Extensions'
}

{ #category : 'instance creation' }
PhAMcpTool class >> name: aName description: aString handler: aBlock [

	^ self name: aName description: aString inputSchema: (PhAMcpSchema object: #(  )) handler: aBlock
]

{ #category : 'instance creation' }
PhAMcpTool class >> name: aName description: aString inputSchema: aSchema handler: aBlock [

	^ self new
		  name: aName;
		  description: aString;
		  inputSchema: aSchema;
		  handler: aBlock
]

{ #category : 'accessing' }
PhAMcpTool >> beReadOnly [
	"A promise that I change nothing. A read-only server offers no other tool."

	annotations := Dictionary with: 'readOnlyHint' -> true
]

{ #category : 'running' }
PhAMcpTool >> executeWith: aDictionary [

	^ [ handler cull: aDictionary ] on: Error do: [ :error | PhAMcpToolResult errorText: error messageText ]
]

{ #category : 'converting' }
PhAMcpTool >> fields [

	^ super fields , { ('inputSchema' -> inputSchema asDictionary). ('annotations' -> annotations) }
]

{ #category : 'accessing' }
PhAMcpTool >> inputSchema [

	^ inputSchema
]

{ #category : 'accessing' }
PhAMcpTool >> inputSchema: anObject [

	inputSchema := anObject
]
