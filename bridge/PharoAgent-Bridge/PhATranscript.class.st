"
I stand in for the Transcript, and copy what is written to the job that wrote it. Text from any other process goes to every running job, since one of them probably forked it.
"
Class {
	#name : 'PhATranscript',
	#superclass : 'WriteStream',
	#instVars : [
		'original'
	],
	#category : 'PharoAgent-Bridge-Core',
	#package : 'PharoAgent-Bridge',
	#tag : 'Core'
}

{ #category : 'installing' }
PhATranscript class >> install [

	| transcript |
	transcript := Smalltalk globals at: #Transcript.
	(transcript isKindOf: self) ifTrue: [ ^ self ].
	Smalltalk globals at: #Transcript put: ((self on: String new) setOriginal: transcript)
]

{ #category : 'writing' }
PhATranscript >> << anObject [

	self nextPutAll: anObject asString
]

{ #category : 'forwarding' }
PhATranscript >> close [

	original close
]

{ #category : 'forwarding' }
PhATranscript >> contents [

	^ original contents
]

{ #category : 'writing' }
PhATranscript >> crShow: anObject [

	self cr.
	self show: anObject
]

{ #category : 'forwarding' }
PhATranscript >> doesNotUnderstand: aMessage [

	^ aMessage sendTo: original
]

{ #category : 'forwarding' }
PhATranscript >> endEntry [

	original endEntry
]

{ #category : 'forwarding' }
PhATranscript >> flush [

	original flush
]

{ #category : 'writing' }
PhATranscript >> newLine [

	self cr
]

{ #category : 'writing' }
PhATranscript >> nextPut: aCharacter [

	self nextPutAll: aCharacter asString.
	^ aCharacter
]

{ #category : 'writing' }
PhATranscript >> nextPutAll: aString [

	PhABridge current ifNotNil: [ :bridge |
		(bridge activeJob ifNil: [ bridge jobs ] ifNotNil: [ :job | { job } ]) do: [ :job | job log: aString asString ] ].
	original nextPutAll: aString.
	^ aString
]

{ #category : 'forwarding' }
PhATranscript >> printOn: aStream [

	aStream nextPutAll: 'Transcript'
]

{ #category : 'initialization' }
PhATranscript >> setOriginal: aTranscript [

	original := aTranscript
]

{ #category : 'writing' }
PhATranscript >> show: anObject [

	self nextPutAll: anObject asString.
	self endEntry
]

{ #category : 'writing' }
PhATranscript >> showCr: anObject [
	"Only some Transcripts have this, and code must fail where it would without me."

	(original respondsTo: #showCr:) ifFalse: [ ^ original perform: #showCr: with: anObject ].
	self show: anObject; cr
]
