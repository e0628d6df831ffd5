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
