"
I test that the sieve keeps every method that holds a text.
"
Class {
	#name : 'PhASourceSieveTest',
	#superclass : 'TestCase',
	#category : 'PharoAgent-Bridge-Tests-Search',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Search'
}

{ #category : 'tests' }
PhASourceSieveTest >> testKeepsEveryHolder [

	| methods |
	methods := Point methods , PhASpecimen methods.
	#( 'ANSWER' 'x @ y' 'phaWeigh' ) do: [ :text |
		| holders |
		holders := methods select: [ :each | each sourceCode includesSubstring: text caseSensitive: false ].
		self deny: holders isEmpty.
		self assert: (((PhASourceSieve for: text) sift: methods) includesAll: holders) ]
]

{ #category : 'tests' }
PhASourceSieveTest >> testRulesOutNothingForTextThatTheFileSpellsOtherwise [

	self assert: ((PhASourceSieve for: '!') sift: Point methods) size equals: Point methods size
]
