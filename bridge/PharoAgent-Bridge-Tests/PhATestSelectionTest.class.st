"
I test which cases a target stands for.
"
Class {
	#name : 'PhATestSelectionTest',
	#superclass : 'TestCase',
	#category : 'PharoAgent-Bridge-Tests-Testing',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Testing'
}

{ #category : 'running' }
PhATestSelectionTest >> casesOfClassNamed: aName [

	^ (PhATestSelection of: (Array new: 2 withAll: { (#kind -> 'class'). (#name -> aName) } asDictionary)) cases
]

{ #category : 'tests' }
PhATestSelectionTest >> testAbstractClassStandsForItsSubclasses [

	self assert: ((self casesOfClassNamed: 'PhAOperationTestCase') anySatisfy: [ :each | each class == PhASearchTest ])
]

{ #category : 'tests' }
PhATestSelectionTest >> testEachCaseComesOnce [

	self assert: (self casesOfClassNamed: self class name) size equals: self class testSelectors size
]

{ #category : 'tests' }
PhATestSelectionTest >> testOtherClassHasNoCase [

	self assertEmpty: (self casesOfClassNamed: 'PhASpecimen')
]
