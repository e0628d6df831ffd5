"
I test the stand-in for the Transcript.
"
Class {
	#name : 'PhATranscriptTest',
	#superclass : 'TestCase',
	#category : 'PharoAgent-Bridge-Tests-Calls',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Calls'
}

{ #category : 'tests' }
PhATranscriptTest >> testInstallingAgainKeepsTheStandIn [

	| standIn |
	PhATranscript install.
	standIn := Smalltalk globals at: #Transcript.
	PhATranscript install.
	self assert: (Smalltalk globals at: #Transcript) identicalTo: standIn
]

{ #category : 'tests' }
PhATranscriptTest >> testOriginalGetsAllThatIsWritten [

	| original |
	original := WriteStream on: String new.
	((PhATranscript on: String new) setOriginal: original) nextPutAll: 'a'; print: 12; nextPut: $b.
	self assert: original contents equals: 'a12b'
]

{ #category : 'tests' }
PhATranscriptTest >> testShowCrIsNotUnderstoodWhereTheOriginalLacksIt [

	self should: [ ((PhATranscript on: String new) setOriginal: Object new) showCr: 12 ] raise: MessageNotUnderstood
]

{ #category : 'tests' }
PhATranscriptTest >> testShowCrWritesThroughMe [

	| original standIn |
	original := WriteStream newAnonymousSubclass on: String new.
	original class compile: 'endEntry'; compile: 'showCr: anObject self error'.
	standIn := (PhATranscript on: String new) setOriginal: original.
	standIn showCr: 12.
	self assert: original contents equals: '12' , String cr
]
