"
I ask one subclass of AgentContextLayer for its lines. Each has a request of its own, so one that fails or loops costs no other.
"
Class {
	#name : 'PhAReadLayer',
	#superclass : 'PhAOperation',
	#category : 'PharoAgent-Bridge-Context',
	#package : 'PharoAgent-Bridge',
	#tag : 'Context'
}

{ #category : 'testing' }
PhAReadLayer class >> isReading [

	^ thisContext stack anySatisfy: [ :each | each receiver == self and: [ each selector = #read:for: ] ]
]

{ #category : 'private' }
PhAReadLayer class >> linesIn: anAnswer [
	"No budget has room for more."

	| lines |
	anAnswer ifNil: [ ^ #(  ) ].
	anAnswer isCollection ifFalse: [ self error: 'linesFor: must answer a collection of strings, not an instance of ' , anAnswer class name ].
	lines := (anAnswer isString or: [ anAnswer isText ]) ifTrue: [ anAnswer asString lines ] ifFalse: [ anAnswer asArray ].
	^ (lines first: (lines size min: 3000)) collect: [ :each | PhAText limit: each to: 9000 ]
]

{ #category : 'accessing' }
PhAReadLayer class >> operationName [

	^ 'contextLayer'
]

{ #category : 'accessing' }
PhAReadLayer class >> priority [
	"Above evaluated code, so that a busy image still answers."

	^ PhAQuery priority
]

{ #category : 'reading' }
PhAReadLayer class >> read: aClass for: aQuestion [

	| layer isEnabled |
	layer := aClass new.
	isEnabled := layer isEnabled ifTrue: [ true ] ifFalse: [ false ].
	^ {
		  (#title -> (PhAText limit: layer title to: 100)).
		  (#isEnabled -> isEnabled).
		  (#lines -> (self linesIn: (isEnabled ifTrue: [ layer linesFor: aQuestion ]))) } asDictionary
]

{ #category : 'running' }
PhAReadLayer >> run [

	^ self class
		  read: (AgentContextLayer all detect: [ :each | each name = (self at: #name) ])
		  for: (PhAText inward: (self at: #question))
]
