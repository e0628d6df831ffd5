"
I test the critiques of installed code and of given source.
"
Class {
	#name : 'PhACritiqueTest',
	#superclass : 'PhAOperationTestCase',
	#category : 'PharoAgent-Bridge-Tests-Critiques',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Critiques'
}

{ #category : 'tests' }
PhACritiqueTest >> testSourceIsJudgedAndNotInstalled [

	| installed reference critiques |
	installed := PhASpecimen >> #branch.
	reference := self specimen: #branch.
	self assertEmpty: (self run: PhACritique with: { (#references -> { reference }). (#deep -> false) }).
	reference at: #source put: 'branch | spare | ^ weight'; at: #protocol put: 'samples'.
	critiques := self run: PhACritique with: { (#references -> { reference }). (#deep -> false) }.
	self assert: (critiques anySatisfy: [ :each | (each at: #position) = 10 ]).
	self assert: PhASpecimen >> #branch identicalTo: installed
]
