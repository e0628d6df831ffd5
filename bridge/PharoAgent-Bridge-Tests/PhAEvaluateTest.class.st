"
I test scripts, their variables and the printing of their values.
"
Class {
	#name : 'PhAEvaluateTest',
	#superclass : 'PhAOperationTestCase',
	#category : 'PharoAgent-Bridge-Tests-Evaluating',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Evaluating'
}

{ #category : 'running' }
PhAEvaluateTest >> evaluate: aString [

	^ self run: PhAEvaluate with: { (#code -> aString). (#limit -> 20) }
]

{ #category : 'running' }
PhAEvaluateTest >> tearDown [

	PhAEvaluate variables removeKey: #phaKept ifAbsent: [  ].
	super tearDown
]

{ #category : 'tests' }
PhAEvaluateTest >> testAssignedVariableLasts [

	self evaluate: 'phaKept := 6'.
	self assert: ((self evaluate: 'phaKept * 7') at: #value) equals: '42'
]

{ #category : 'tests' }
PhAEvaluateTest >> testPrintingStopsOnePastTheLimit [

	self assert: ((self evaluate: '(1 to: 1000) asArray') at: #value) size equals: 21
]

{ #category : 'tests' }
PhAEvaluateTest >> testUnassignedNameIsRefused [

	self assert: (((self evaluate: '1 + phaKept') at: #problems) first at: #position) equals: 5
]
