"
I test the requests that only read.
"
Class {
	#name : 'PhAQueryTest',
	#superclass : 'PhAOperationTestCase',
	#category : 'PharoAgent-Bridge-Tests-Search',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Search'
}

{ #category : 'tests' }
PhAQueryTest >> testAbsentDefinitionIsNil [

	| found |
	found := self run: PhAReadDefinitions with: { (#references -> { self specimen: #branch. self specimen: #absent }) }.
	self assert: (found first at: #protocol) asString equals: 'samples'.
	self assert: found second isNil
]

{ #category : 'tests' }
PhAQueryTest >> testLookUpNamesTheClassThatDefines [

	| found |
	found := self run: PhALookUp with: (self specimen: #yourself) associations.
	self assert: ((found at: #method) at: #className) asString equals: 'Object'.
	self assert: (self run: PhALookUp with: (self specimen: #absent) associations) isNil
]

{ #category : 'tests' }
PhAQueryTest >> testMethodsComeWithoutSourceUnlessAsked [

	| found |
	found := self run: PhAReadMethods with: { (#className -> 'PhASpecimen'). (#withSource -> false) }.
	self assert: found size equals: 7.
	self assert: (found noneSatisfy: [ :each | each includesKey: #source ])
]

{ #category : 'tests' }
PhAQueryTest >> testNamesOfVariables [

	| names |
	names := self run: PhAListNames with: { (#kind -> 'variable'). (#className -> 'PhASpecimen'). (#side -> 'instance') }.
	self assert: (names includes: #weight)
]

{ #category : 'tests' }
PhAQueryTest >> testOutlineOfAPackage [

	| outline |
	outline := self run: PhAOutlinePackage with: { (#name -> PhASpecimen package name) }.
	self assert: ((outline at: #classes) anySatisfy: [ :each | (each at: #name) = 'PhASpecimen' ]).
	self assert: (self run: PhAOutlinePackage with: { (#name -> 'PhANoSuchPackage') }) isNil
]

{ #category : 'tests' }
PhAQueryTest >> testUnimplementedDoesNotTrustWhatItRemembers [

	PhAFindUnimplemented implementors at: #phaGone put: #PhASpecimen.
	self assert: (self run: PhAFindUnimplemented with: { (#selectors -> #( 'phaWeigh' 'phaGone' )) }) equals: #( 'phaGone' )
]
