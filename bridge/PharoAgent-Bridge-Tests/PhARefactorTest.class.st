"
I ask Pharo's engine for one refactoring of each family, since its classes are renamed in every version.
"
Class {
	#name : 'PhARefactorTest',
	#superclass : 'PhACodeTestCase',
	#category : 'PharoAgent-Bridge-Tests-Refactoring',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Refactoring'
}

{ #category : 'fixtures' }
PhARefactorTest >> run: anOperationClass with: someAssociations [

	| arguments |
	arguments := { (#scope -> #( 'PhAScratch' )). (#className -> 'PhABox'). (#side -> 'instance') } asDictionary.
	someAssociations do: [ :each | arguments add: each ].
	^ (anOperationClass job: PhAOperationTestCase new newJob arguments: arguments) run
]

{ #category : 'running' }
PhARefactorTest >> setUp [

	super setUp.
	self installBox.
	self
		apply: {
				(#install -> (self classNamed: 'PhALid' under: 'PhABox' variables: #( 'hinge' ))).
				(#install -> (self method: 'load | spare | spare := 2 + 3. ^ spare * self weight' in: 'PhABox')).
				(#install -> (self method: 'angle ^ 90' in: 'PhALid')) }
		strict: true
]

{ #category : 'fixtures' }
PhARefactorTest >> stepsIn: anAnswer [

	anAnswer at: #refusal ifPresent: [ :text | self fail: text ].
	^ (anAnswer at: #steps) collect: [ :each | each at: #step ]
]

{ #category : 'fixtures' }
PhARefactorTest >> stepsOf: aRecipe with: someAssociations [

	^ self stepsIn: (self run: PhARefactor with: (someAssociations copyWith: #recipe -> aRecipe))
]

{ #category : 'tests' }
PhARefactorTest >> testAccessors [

	self assert: (self stepsOf: 'accessors' with: { (#variable -> 'content') }) equals: #( #method #method )
]

{ #category : 'tests' }
PhARefactorTest >> testDeprecateClass [

	self assert: ((self stepsOf: 'deprecateClass' with: { (#className -> 'PhALid'). (#to -> 'PhABox') }) includesAll: #( #method #removeMethod ))
]

{ #category : 'tests' }
PhARefactorTest >> testExtractMethod [

	self
		assert: (self stepsOf: 'extractMethod' with: { (#selector -> 'load'). (#start -> 25). (#stop -> 29). (#to -> 'five') })
		equals: #( #method #method )
]

{ #category : 'tests' }
PhARefactorTest >> testInlineAllSends [

	self assert: ((self stepsOf: 'inlineAllSends' with: { (#selector -> 'weight') }) includes: #method)
]

{ #category : 'tests' }
PhARefactorTest >> testMoveToVariableNamesTheOldReceiver [

	| answer |
	answer := self run: PhARefactor with: {
			          (#recipe -> 'moveToVariable').
			          (#scope -> nil).
			          (#selector -> 'load').
			          (#variable -> 'content').
			          (#destination -> (PhADefinitions methodReferenceTo: PhASpecimen >> #branch)).
			          (#to -> 'loadOf:') }.
	self denyEmpty: (self stepsIn: answer).
	self assert: ((answer at: #steps) anySatisfy: [ :each | (each at: #source ifAbsent: [ '' ]) beginsWith: 'loadOf: aPhABox' ])
]

{ #category : 'tests' }
PhARefactorTest >> testPullUpMethod [

	self
		assertCollection: (self stepsOf: 'pullUpMethod' with: { (#className -> 'PhALid'). (#selector -> 'angle') })
		hasSameElements: #( #method #removeMethod )
]

{ #category : 'tests' }
PhARefactorTest >> testPullUpVariable [

	self
		assertCollection: (self stepsOf: 'pullUpVariable' with: { (#className -> 'PhALid'). (#variable -> 'hinge') })
		hasSameElements: #( #addVariable #removeVariable )
]

{ #category : 'tests' }
PhARefactorTest >> testRemoveMethod [

	self assert: (self stepsOf: 'removeMethod' with: { (#selector -> 'load') }) equals: #( #removeMethod )
]

{ #category : 'tests' }
PhARefactorTest >> testRenameClass [

	self assert: ((self stepsOf: 'renameClass' with: { (#to -> 'PhACrate') }) includes: #renameClass)
]

{ #category : 'tests' }
PhARefactorTest >> testRenameMethod [

	| answer |
	answer := self run: PhAChangeSelector with: {
			          (#selector -> 'weight').
			          (#to -> 'mass').
			          (#also -> #(  )).
			          (#order -> #(  )).
			          (#chosen -> #(  )) }.
	self assert: (self stepsIn: answer) equals: #( #method ).
	self assert: ((answer at: #steps) anyOne at: #source) equals: 'mass ^ 1'
]

{ #category : 'tests' }
PhARefactorTest >> testRenameVariable [

	self assert: ((self stepsOf: 'renameVariable' with: { (#variable -> 'content'). (#to -> 'cargo') }) includes: #renameVariable)
]

{ #category : 'tests' }
PhARefactorTest >> testRewrite [

	| answer |
	answer := self run: PhARewrite with: { (#pattern -> '`@a + 3'). (#to -> '`@a - 1') }.
	self assert: (((answer at: #steps) anyOne at: #source) includesSubstring: '2 - 1')
]

{ #category : 'tests' }
PhARefactorTest >> testSharedVariablesMoveUpAndDown [

	(PhAPlatform classNamed: #PhALid) addClassVarNamed: 'Usual'.
	(PhAPlatform classNamed: #PhABox) addClassVarNamed: 'Largest'.
	self assert: ((self stepsOf: 'pullUpVariable' with: { (#className -> 'PhALid'). (#variable -> 'Usual') }) includes: #addVariable).
	self assert: ((self stepsOf: 'pushDownVariable' with: { (#variable -> 'Largest') }) includes: #removeVariable)
]
