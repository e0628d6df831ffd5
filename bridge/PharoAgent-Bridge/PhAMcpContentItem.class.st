"
I am a piece of an answer, known as McpContentItem: text, a picture in base 64, or the text of a resource.
"
Class {
	#name : 'PhAMcpContentItem',
	#superclass : 'PhAMcpObject',
	#instVars : [
		'type',
		'text',
		'data',
		'mimeType',
		'uri'
	],
	#category : 'PharoAgent-Bridge-Extensions',
	#package : 'PharoAgent-Bridge',
	#tag : 'Extensions'
}

{ #category : 'instance creation' }
PhAMcpContentItem class >> image: aBase64String mimeType: aType [

	^ (self new type: 'image')
		  data: aBase64String;
		  mimeType: aType
]

{ #category : 'instance creation' }
PhAMcpContentItem class >> resource: aUri text: aString mimeType: aType [

	^ (self text: aString)
		  type: 'resource';
		  uri: aUri;
		  mimeType: aType
]

{ #category : 'instance creation' }
PhAMcpContentItem class >> text: aString [

	^ (self new type: 'text') text: aString
]

{ #category : 'accessing' }
PhAMcpContentItem >> data [

	^ data
]

{ #category : 'accessing' }
PhAMcpContentItem >> data: anObject [

	data := anObject
]

{ #category : 'converting' }
PhAMcpContentItem >> fields [

	| parts |
	parts := { ('uri' -> uri). ('text' -> text). ('data' -> data). ('mimeType' -> mimeType) }.
	^ { ('type' -> type) } , (self isResource ifTrue: [ { ('resource' -> (self dictionaryFrom: parts)) } ] ifFalse: [ parts ])
]

{ #category : 'testing' }
PhAMcpContentItem >> isImage [

	^ type = 'image'
]

{ #category : 'testing' }
PhAMcpContentItem >> isResource [

	^ type = 'resource'
]

{ #category : 'testing' }
PhAMcpContentItem >> isText [

	^ type = 'text'
]

{ #category : 'accessing' }
PhAMcpContentItem >> mimeType [

	^ mimeType
]

{ #category : 'accessing' }
PhAMcpContentItem >> mimeType: anObject [

	mimeType := anObject
]

{ #category : 'accessing' }
PhAMcpContentItem >> text [

	^ text
]

{ #category : 'accessing' }
PhAMcpContentItem >> text: anObject [

	text := anObject
]

{ #category : 'accessing' }
PhAMcpContentItem >> type [

	^ type
]

{ #category : 'accessing' }
PhAMcpContentItem >> type: anObject [

	type := anObject
]

{ #category : 'accessing' }
PhAMcpContentItem >> uri [

	^ uri
]

{ #category : 'accessing' }
PhAMcpContentItem >> uri: anObject [

	uri := anObject
]
