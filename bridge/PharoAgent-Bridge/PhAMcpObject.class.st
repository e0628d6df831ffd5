"
I am a value of the Model Context Protocol. A subclass lists its `fields`, and those that are not nil make its JSON object.
The variables of my subclasses have the names that pharo-mcp uses, so that instances outlive a load of that library (see AgentMcp).
"
Class {
	#name : 'PhAMcpObject',
	#superclass : 'Object',
	#category : 'PharoAgent-Bridge-Extensions',
	#package : 'PharoAgent-Bridge',
	#tag : 'Extensions'
}

{ #category : 'converting' }
PhAMcpObject >> asDictionary [

	^ self dictionaryFrom: self fields
]

{ #category : 'private' }
PhAMcpObject >> dictionariesFor: aCollection [

	^ aCollection asArray collect: [ :each | each asDictionary ]
]

{ #category : 'private' }
PhAMcpObject >> dictionaryFrom: someAssociations [

	| dictionary |
	dictionary := OrderedDictionary new.
	someAssociations do: [ :each | each value ifNotNil: [ dictionary add: each ] ].
	^ dictionary
]

{ #category : 'converting' }
PhAMcpObject >> fields [

	^ self subclassResponsibility
]
