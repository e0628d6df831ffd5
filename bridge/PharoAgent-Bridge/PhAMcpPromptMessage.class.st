"
I am one turn of a prompt, known as McpPromptMessage. My role is 'user' or 'assistant', and my content an McpContentItem.
"
Class {
	#name : 'PhAMcpPromptMessage',
	#superclass : 'PhAMcpObject',
	#instVars : [
		'role',
		'content'
	],
	#category : 'PharoAgent-Bridge-Extensions',
	#package : 'PharoAgent-Bridge',
	#tag : 'Extensions'
}

{ #category : 'instance creation' }
PhAMcpPromptMessage class >> assistant: someText [

	^ (self user: someText) role: 'assistant'
]

{ #category : 'instance creation' }
PhAMcpPromptMessage class >> role: aString content: anItem [

	^ (self new role: aString) content: anItem
]

{ #category : 'instance creation' }
PhAMcpPromptMessage class >> user: someText [

	^ self role: 'user' content: (PhAMcpContentItem text: someText)
]

{ #category : 'accessing' }
PhAMcpPromptMessage >> content [

	^ content
]

{ #category : 'accessing' }
PhAMcpPromptMessage >> content: anObject [

	content := anObject
]

{ #category : 'converting' }
PhAMcpPromptMessage >> fields [

	^ { ('role' -> role). ('content' -> (content isString ifTrue: [ PhAMcpContentItem text: content ] ifFalse: [ content ]) asDictionary) }
]

{ #category : 'accessing' }
PhAMcpPromptMessage >> role [

	^ role
]

{ #category : 'accessing' }
PhAMcpPromptMessage >> role: anObject [

	role := anObject
]
