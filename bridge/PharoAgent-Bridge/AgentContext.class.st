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

{ #category : 'private' }
AgentContext >> layer: aTitle lines: someStrings on: aStream [

	someStrings ifEmpty: [ ^ self ].
	aStream lf; lf; nextPutAll: '## '; nextPutAll: (self oneLine: aTitle).
	someStrings do: [ :each | aStream lf; nextPutAll: '- '; nextPutAll: (self oneLine: each) ]
]

{ #category : 'private' }
AgentContext >> oneLine: aString [

	^ aString asString collect: [ :each |
		  (each codePoint < 32 or: [ #( 16r85 16r2028 16r2029 ) includes: each codePoint ])
			  ifTrue: [ Character space ]
			  ifFalse: [ each ] ]
]

{ #category : 'private' }
AgentContext >> ownLayer: aClass for: aQuestion on: aStream [

	[
	| facts |
	facts := PhAReadLayer read: aClass for: aQuestion.
	self layer: (facts at: #title) lines: (facts at: #lines) on: aStream ]
		on: Error
		do: [ :error | aStream lf; lf; nextPutAll: '[The ' , aClass name , ' layer is left out. It failed: ' , error class name , ']' ]
]

{ #category : 'private' }
AgentContext >> promptAloneFor: aQuestion [

	^ String streamContents: [ :stream |
		  stream nextPutAll: '# Pharo context'; lf; nextPutAll: 'No pharo-agent answers this image, so this is only what the image knows.'.
		  self layer: 'Environment' lines: { ('Pharo ' , SystemVersion current dottedMajorMinor) } on: stream.
		  self layer: 'Session' lines: (PhAPlatform windows collect: [ :each | 'Open window: ' , (STONJSON toString: (PhAView titleOf: each)) ]) on: stream.
		  AgentContextLayer all do: [ :each | self ownLayer: each for: aQuestion on: stream ] ]
]

{ #category : 'accessing' }
AgentContext >> promptFor: aQuestion [
	"Its lines end in LF, as they do when it is sent."

	| question |
	question := aQuestion ifNil: [ '' ] ifNotNil: [ aQuestion asString ].
	PhAReadLayer isReading ifTrue: [ self error: 'A layer cannot ask for the context that it is part of' ].
	^ (PhABridge current ifNotNil: [ :bridge | self ask: bridge for: question ]) ifNil: [ self promptAloneFor: question ]
]
