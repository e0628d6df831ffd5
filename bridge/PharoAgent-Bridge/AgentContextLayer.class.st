"
I am one part of the context that pharo-agent gives a model with each request. To add a part, subclass me and implement `linesFor:`, and `title` or `isEnabled` if you wish.

A new instance is asked each time, outside the UI process. One that fails, or takes more than a moment, is left out and named. The config knows a subclass by its name: `pharo-agent config set context.StockLayer.budget 500`.
"
Class {
	#name : 'AgentContextLayer',
	#superclass : 'Object',
	#category : 'PharoAgent-Bridge-Context',
	#package : 'PharoAgent-Bridge',
	#tag : 'Context'
}

{ #category : 'accessing' }
AgentContextLayer class >> all [
	"One that only shares code with its own subclasses has no lines, and is no layer."

	^ (AgentContextLayer allSubclasses asArray reject: [ :each |
		   each isObsolete or: [ (each lookupSelector: #linesFor:) sendsSelector: #subclassResponsibility ] ]) sort: [ :a :b | a name <= b name ]
]

{ #category : 'testing' }
AgentContextLayer >> isEnabled [

	^ true
]

{ #category : 'accessing' }
AgentContextLayer >> linesFor: aQuestion [
	"Answer a collection of strings, the most important first."

	^ self subclassResponsibility
]

{ #category : 'accessing' }
AgentContextLayer >> title [

	^ self class name
]
