"
I test the rows that the index keeps its names in.
"
Class {
	#name : 'PhANameTableTest',
	#superclass : 'TestCase',
	#category : 'PharoAgent-Bridge-Tests-Search',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Search'
}

{ #category : 'tests' }
PhANameTableTest >> testFindsAndClearsRowsAcrossPages [

	| table |
	table := PhANameTable new.
	1 to: 600 do: [ :each | table at: (each \\ 256 = 0 ifTrue: [ #round ] ifFalse: [ #other ]) add: each ].
	self assert: (table valuesAt: #round) equals: #( 256 512 ).
	table clear: (200 to: 511).
	self assert: (table valuesAt: #round) equals: #( 512 ).
	self assert: table isWasteful
]

{ #category : 'tests' }
PhANameTableTest >> testGivesARepeatedValueOnce [

	| table |
	table := PhANameTable new.
	table at: #a add: 1; at: #b add: 1; at: #a add: 1; at: #a add: 2.
	self assert: (table valuesAt: #a) equals: #( 1 2 )
]
