"
I answer the context that pharo-agent would give a model with a question:

	AgentContext default promptFor: 'why does my test fail?'

The keeper builds it, so the text is the same as that of `pharo-agent context`. I wait on a semaphore while the bridge's own processes do the work, so any process may ask. With no keeper I answer what the image alone knows.
"
Class {
	#name : 'AgentContext',
	#superclass : 'Object',
	#instVars : [
		'waiting',
		'lastTicket'
	],
	#classInstVars : [
		'default'
	],
	#category : 'PharoAgent-Bridge-Context',
	#package : 'PharoAgent-Bridge',
	#tag : 'Context'
}

{ #category : 'accessing' }
AgentContext class >> default [

	^ default ifNil: [ default := self new ]
]

{ #category : 'private' }
AgentContext >> ask: aBridge for: aQuestion [
	"Answers nil where the keeper does not answer."

	| ticket answered text |
	answered := Semaphore new.
	[
	ticket := lastTicket := lastTicket + 1.
	waiting at: ticket put: [ :answer | text := answer. answered signal ] ] valueUnpreemptively.
	[
	aBridge announce: #signal with: {
			(#topic -> 'context').
			(#data -> { (#ticket -> ticket). (#question -> (PhAText outward: aQuestion)) } asDictionary) }.
	PhAPlatform wait: answered upToMilliseconds: 5000 ] ensure: [ [ waiting removeKey: ticket ] valueUnpreemptively ].
	^ text
]

{ #category : 'private' }
AgentContext >> deliver: aString for: aTicket [

	waiting at: aTicket ifPresent: [ :receiver | receiver value: aString ]
]

{ #category : 'initialization' }
AgentContext >> initialize [

	super initialize.
	lastTicket := 0.
	waiting := Dictionary new
]

{ #category : 'accessing' }
AgentContext >> promptFor: aQuestion [
	"Its lines end in LF, as they do when it is sent."

	| question |
	question := aQuestion ifNil: [ '' ] ifNotNil: [ aQuestion asString ].
	PhAReadLayer isReading ifTrue: [ self error: 'A layer cannot ask for the context that it is part of' ].
	^ (PhABridge current ifNotNil: [ :bridge | self ask: bridge for: question ]) ifNil: [ PhAOwnContext textFor: question ]
]
