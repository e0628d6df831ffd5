"
I test that coverage sees calls, and leaves each method as it found it.
"
Class {
	#name : 'PhACoverageTest',
	#superclass : 'TestCase',
	#category : 'PharoAgent-Bridge-Tests-Testing',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Testing'
}

{ #category : 'private' }
PhACoverageTest >> coverageOfTable [

	^ PhACoverage of: { { (#kind -> 'class'). (#name -> 'PhANameTable') } asDictionary }
]

{ #category : 'tests' }
PhACoverageTest >> testLeavesTheSameMethodsAfterAnError [

	| before |
	before := PhANameTable methods.
	self should: [ self coverageOfTable during: [ PhANameTable new. 1 / 0 ] ] raise: ZeroDivide.
	self assert: (PhANameTable methods allSatisfy: [ :each | before identityIncludes: each ])
]

{ #category : 'tests' }
PhACoverageTest >> testSeesOnlyWhatIsCalled [

	| coverage called |
	coverage := self coverageOfTable.
	self assert: (coverage during: [ PhANameTable new size ]) equals: 0.
	called := coverage report select: [ :each | each at: #isCalled ] thenCollect: [ :each | each at: #selector ].
	self assert: called asSet equals: #( #initialize #size ) asSet
]
