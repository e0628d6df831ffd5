"
I am what a tool answers, known as McpToolResult: some McpContentItems, and whether they tell of an error.
"
Class {
	#name : 'PhAMcpToolResult',
	#superclass : 'PhAMcpObject',
	#instVars : [
		'content',
		'isError'
	],
	#category : 'PharoAgent-Bridge-Extensions',
	#package : 'PharoAgent-Bridge',
	#tag : 'Extensions'
}

{ #category : 'instance creation' }
PhAMcpToolResult class >> error: someItems [

	^ (self success: someItems) isError: true
]

{ #category : 'instance creation' }
PhAMcpToolResult class >> errorText: aString [

	^ (self successText: aString) isError: true
]

{ #category : 'instance creation' }
PhAMcpToolResult class >> success: someItems [

	^ self new content: someItems
]

{ #category : 'instance creation' }
PhAMcpToolResult class >> successText: aString [

	^ self success: { (PhAMcpContentItem text: aString) }
]

{ #category : 'accessing' }
PhAMcpToolResult >> content [

	^ content
]

{ #category : 'accessing' }
PhAMcpToolResult >> content: anObject [

	content := anObject
]

{ #category : 'converting' }
PhAMcpToolResult >> fields [

	^ { ('content' -> (self dictionariesFor: content)). ('isError' -> (isError ifTrue: [ true ])) }
]

{ #category : 'initialization' }
PhAMcpToolResult >> initialize [

	super initialize.
	isError := false.
	content := #(  )
]

{ #category : 'accessing' }
PhAMcpToolResult >> isError [

	^ isError
]

{ #category : 'accessing' }
PhAMcpToolResult >> isError: anObject [

	isError := anObject
]
