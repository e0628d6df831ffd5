"
I am what resources and their templates share. My handler answers an Array of McpContentItems.
"
Class {
	#name : 'PhAMcpReadable',
	#superclass : 'PhAMcpDefinition',
	#instVars : [
		'mimeType'
	],
	#category : 'PharoAgent-Bridge-Extensions',
	#package : 'PharoAgent-Bridge',
	#tag : 'Extensions'
}

{ #category : 'private' }
PhAMcpReadable class >> name: aName description: aString handler: aBlock [

	^ self new
		  name: aName;
		  description: aString;
		  mimeType: 'text/plain';
		  handler: aBlock
]

{ #category : 'converting' }
PhAMcpReadable >> fields [

	^ super fields copyWith: 'mimeType' -> mimeType
]

{ #category : 'private' }
PhAMcpReadable >> itemsFrom: aBlock [

	^ aBlock on: Error do: [ :error | { (PhAMcpContentItem text: 'Error reading resource: ' , error messageText asString) } ]
]

{ #category : 'accessing' }
PhAMcpReadable >> mimeType [

	^ mimeType
]

{ #category : 'accessing' }
PhAMcpReadable >> mimeType: anObject [

	mimeType := anObject
]
