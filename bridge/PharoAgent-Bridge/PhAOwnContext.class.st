"
I write the context for a question from what the image alone knows, for when no keeper answers AgentContext.
"
Class {
	#name : 'PhAOwnContext',
	#superclass : 'Object',
	#instVars : [
		'question',
		'stream'
	],
	#category : 'PharoAgent-Bridge-Context',
	#package : 'PharoAgent-Bridge',
	#tag : 'Context'
}

{ #category : 'writing' }
PhAOwnContext class >> textFor: aQuestion [

	^ String streamContents: [ :stream | self new write: aQuestion on: stream ]
]

{ #category : 'private' }
PhAOwnContext >> layer: aClass [

	[
	| facts |
	facts := PhAReadLayer read: aClass for: question.
	self section: (facts at: #title) lines: (facts at: #lines) ]
		on: Error
		do: [ :error | stream lf; lf; nextPutAll: '[The ' , aClass name , ' layer is left out. It failed: ' , error class name , ']' ]
]

{ #category : 'private' }
PhAOwnContext >> oneLine: aString [

	^ aString asString collect: [ :each |
		  (each codePoint < 32 or: [ #( 16r85 16r2028 16r2029 ) includes: each codePoint ])
			  ifTrue: [ Character space ]
			  ifFalse: [ each ] ]
]

{ #category : 'private' }
PhAOwnContext >> section: aTitle lines: someStrings [

	someStrings ifEmpty: [ ^ self ].
	stream lf; lf; nextPutAll: '## '; nextPutAll: (self oneLine: aTitle).
	someStrings do: [ :each | stream lf; nextPutAll: '- '; nextPutAll: (self oneLine: each) ]
]

{ #category : 'writing' }
PhAOwnContext >> write: aQuestion on: aStream [

	question := aQuestion.
	stream := aStream.
	stream nextPutAll: '# Pharo context'; lf; nextPutAll: 'No pharo-agent answers this image, so this is only what the image knows.'.
	self section: 'Environment' lines: { ('Pharo ' , SystemVersion current dottedMajorMinor) }.
	self section: 'Session' lines: (PhAPlatform windows collect: [ :each | 'Open window: ' , (STONJSON toString: (PhAView titleOf: each)) ]).
	AgentContextLayer all do: [ :each | self layer: each ]
]
