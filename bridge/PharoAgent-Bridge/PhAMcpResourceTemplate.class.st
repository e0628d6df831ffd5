"
I am a family of resources, such as shop://product/{name}, known as McpResourceTemplate. My handler gets a Dictionary of the parts in braces.
"
Class {
	#name : 'PhAMcpResourceTemplate',
	#superclass : 'PhAMcpReadable',
	#instVars : [
		'uriTemplate'
	],
	#category : 'PharoAgent-Bridge-Extensions',
	#package : 'PharoAgent-Bridge',
	#tag : 'Extensions'
}

{ #category : 'instance creation' }
PhAMcpResourceTemplate class >> uriTemplate: aTemplate name: aName description: aString handler: aBlock [

	^ (self name: aName description: aString handler: aBlock) uriTemplate: aTemplate
]

{ #category : 'instance creation' }
PhAMcpResourceTemplate class >> uriTemplate: aTemplate name: aName description: aString mimeType: aType handler: aBlock [

	^ (self uriTemplate: aTemplate name: aName description: aString handler: aBlock) mimeType: aType
]

{ #category : 'matching' }
PhAMcpResourceTemplate >> extractParams: aUri [
	"Answers nil for a URI that is not one of mine."

	| wanted given pairs |
	wanted := uriTemplate splitOn: $/.
	given := aUri splitOn: $/.
	wanted size = given size ifFalse: [ ^ nil ].
	pairs := (wanted with: given collect: [ :a :b | a -> b ]) reject: [ :each | each key = each value ].
	(pairs allSatisfy: [ :each | '{*}' match: each key ]) ifFalse: [ ^ nil ].
	^ (pairs collect: [ :each | each key allButFirst allButLast -> each value ]) asDictionary
]

{ #category : 'converting' }
PhAMcpResourceTemplate >> fields [

	^ super fields copyWithFirst: 'uriTemplate' -> uriTemplate
]

{ #category : 'matching' }
PhAMcpResourceTemplate >> matchesUri: aUri [

	^ (self extractParams: aUri) notNil
]

{ #category : 'running' }
PhAMcpResourceTemplate >> readWithUri: aUri [

	^ (self extractParams: aUri)
		  ifNil: [ { (PhAMcpContentItem text: 'URI does not match template') } ]
		  ifNotNil: [ :parts | self itemsFrom: [ handler cull: parts ] ]
]

{ #category : 'accessing' }
PhAMcpResourceTemplate >> uriTemplate [

	^ uriTemplate
]

{ #category : 'accessing' }
PhAMcpResourceTemplate >> uriTemplate: anObject [

	uriTemplate := anObject
]
