"
I am the JSON Schema of a tool's arguments, or of one of them, known as McpSchema. A Dictionary can stand in for me where more of JSON Schema is needed.

	McpSchema object: { 'name' -> (McpSchema string: 'Whom to greet') } required: #( 'name' )
"
Class {
	#name : 'PhAMcpSchema',
	#superclass : 'PhAMcpObject',
	#instVars : [
		'type',
		'description',
		'properties',
		'required',
		'items',
		'enum'
	],
	#category : 'PharoAgent-Bridge-Extensions',
	#package : 'PharoAgent-Bridge',
	#tag : 'Extensions'
}

{ #category : 'instance creation' }
PhAMcpSchema class >> array: aSchema [

	^ (self new type: 'array') items: aSchema
]

{ #category : 'instance creation' }
PhAMcpSchema class >> boolean [

	^ self new type: 'boolean'
]

{ #category : 'instance creation' }
PhAMcpSchema class >> boolean: aDescription [

	^ self boolean description: aDescription
]

{ #category : 'instance creation' }
PhAMcpSchema class >> enum: someStrings [

	^ self string enum: someStrings
]

{ #category : 'instance creation' }
PhAMcpSchema class >> integer [

	^ self new type: 'integer'
]

{ #category : 'instance creation' }
PhAMcpSchema class >> integer: aDescription [

	^ self integer description: aDescription
]

{ #category : 'instance creation' }
PhAMcpSchema class >> number [

	^ self new type: 'number'
]

{ #category : 'instance creation' }
PhAMcpSchema class >> number: aDescription [

	^ self number description: aDescription
]

{ #category : 'instance creation' }
PhAMcpSchema class >> object: someAssociations [

	^ (self new type: 'object') properties: (OrderedDictionary newFrom: someAssociations)
]

{ #category : 'instance creation' }
PhAMcpSchema class >> object: someAssociations required: someNames [

	^ (self object: someAssociations) required: someNames
]

{ #category : 'instance creation' }
PhAMcpSchema class >> string [

	^ self new type: 'string'
]

{ #category : 'instance creation' }
PhAMcpSchema class >> string: aDescription [

	^ self string description: aDescription
]

{ #category : 'accessing' }
PhAMcpSchema >> description [

	^ description
]

{ #category : 'accessing' }
PhAMcpSchema >> description: anObject [

	description := anObject
]

{ #category : 'accessing' }
PhAMcpSchema >> enum [

	^ enum
]

{ #category : 'accessing' }
PhAMcpSchema >> enum: anObject [

	enum := anObject
]

{ #category : 'converting' }
PhAMcpSchema >> fields [

	^ {
		  ('type' -> type).
		  ('description' -> description).
		  ('properties' -> (properties ifNotNil: [ properties collect: [ :each | each asDictionary ] ])).
		  ('required' -> (required ifNotNil: [ required asArray ])).
		  ('items' -> (items ifNotNil: [ items asDictionary ])).
		  ('enum' -> (enum ifNotNil: [ enum asArray ])) }
]

{ #category : 'accessing' }
PhAMcpSchema >> items [

	^ items
]

{ #category : 'accessing' }
PhAMcpSchema >> items: anObject [

	items := anObject
]

{ #category : 'accessing' }
PhAMcpSchema >> properties [

	^ properties
]

{ #category : 'accessing' }
PhAMcpSchema >> properties: anObject [

	properties := anObject
]

{ #category : 'accessing' }
PhAMcpSchema >> required [

	^ required
]

{ #category : 'accessing' }
PhAMcpSchema >> required: anObject [

	required := anObject
]

{ #category : 'accessing' }
PhAMcpSchema >> type [

	^ type
]

{ #category : 'accessing' }
PhAMcpSchema >> type: anObject [

	type := anObject
]
