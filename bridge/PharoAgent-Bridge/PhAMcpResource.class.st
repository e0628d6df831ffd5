"
I am something to read at one URI, known as McpResource. My handler takes no argument.
"
Class {
	#name : 'PhAMcpResource',
	#superclass : 'PhAMcpReadable',
	#instVars : [
		'uri'
	],
	#category : 'PharoAgent-Bridge-Extensions',
	#package : 'PharoAgent-Bridge',
	#tag : 'Extensions'
}

{ #category : 'instance creation' }
PhAMcpResource class >> uri: aUri name: aName description: aString handler: aBlock [

	^ (self name: aName description: aString handler: aBlock) uri: aUri
]

{ #category : 'instance creation' }
PhAMcpResource class >> uri: aUri name: aName description: aString mimeType: aType handler: aBlock [

	^ (self uri: aUri name: aName description: aString handler: aBlock) mimeType: aType
]

{ #category : 'converting' }
PhAMcpResource >> fields [

	^ super fields copyWithFirst: 'uri' -> uri
]

{ #category : 'running' }
PhAMcpResource >> read [

	^ self itemsFrom: handler
]

{ #category : 'accessing' }
PhAMcpResource >> uri [

	^ uri
]

{ #category : 'accessing' }
PhAMcpResource >> uri: anObject [

	uri := anObject
]
