"
I am something that a client can ask for by name. My handler is the block that answers.
"
Class {
	#name : 'PhAMcpDefinition',
	#superclass : 'PhAMcpObject',
	#instVars : [
		'name',
		'description',
		'handler'
	],
	#category : 'PharoAgent-Bridge-Extensions',
	#package : 'PharoAgent-Bridge',
	#tag : 'Extensions'
}

{ #category : 'accessing' }
PhAMcpDefinition >> description [

	^ description
]

{ #category : 'accessing' }
PhAMcpDefinition >> description: anObject [

	description := anObject
]

{ #category : 'converting' }
PhAMcpDefinition >> fields [

	^ { ('name' -> name). ('description' -> description) }
]

{ #category : 'accessing' }
PhAMcpDefinition >> handler [

	^ handler
]

{ #category : 'accessing' }
PhAMcpDefinition >> handler: anObject [

	handler := anObject
]

{ #category : 'accessing' }
PhAMcpDefinition >> name [

	^ name
]

{ #category : 'accessing' }
PhAMcpDefinition >> name: anObject [

	name := anObject
]

{ #category : 'printing' }
PhAMcpDefinition >> printOn: aStream [

	super printOn: aStream.
	aStream nextPut: $(; print: name; nextPut: $)
]
