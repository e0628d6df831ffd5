"
I am one argument of a prompt, known as McpPromptArgument. Its value is always a string.
"
Class {
	#name : 'PhAMcpPromptArgument',
	#superclass : 'PhAMcpObject',
	#instVars : [
		'name',
		'description',
		'required'
	],
	#category : 'PharoAgent-Bridge-Extensions',
	#package : 'PharoAgent-Bridge',
	#tag : 'Extensions'
}

{ #category : 'instance creation' }
PhAMcpPromptArgument class >> name: aName description: aString [

	^ self new
		  name: aName;
		  description: aString;
		  required: false
]

{ #category : 'instance creation' }
PhAMcpPromptArgument class >> name: aName description: aString required: aBoolean [

	^ (self name: aName description: aString) required: aBoolean
]

{ #category : 'instance creation' }
PhAMcpPromptArgument class >> required: aName description: aString [

	^ (self name: aName description: aString) required: true
]

{ #category : 'accessing' }
PhAMcpPromptArgument >> description [

	^ description
]

{ #category : 'accessing' }
PhAMcpPromptArgument >> description: anObject [

	description := anObject
]

{ #category : 'converting' }
PhAMcpPromptArgument >> fields [

	^ { ('name' -> name). ('description' -> description). ('required' -> required) }
]

{ #category : 'testing' }
PhAMcpPromptArgument >> isRequired [

	^ required == true
]

{ #category : 'accessing' }
PhAMcpPromptArgument >> name [

	^ name
]

{ #category : 'accessing' }
PhAMcpPromptArgument >> name: anObject [

	name := anObject
]

{ #category : 'accessing' }
PhAMcpPromptArgument >> required [

	^ required
]

{ #category : 'accessing' }
PhAMcpPromptArgument >> required: anObject [

	required := anObject
]
