"
I test that definitions read back as they were installed.
"
Class {
	#name : 'PhADefinitionsTest',
	#superclass : 'PhACodeTestCase',
	#category : 'PharoAgent-Bridge-Tests-Editing',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Editing'
}

{ #category : 'tests' }
PhADefinitionsTest >> testAClassReadsBack [

	| definition |
	definition := (self classNamed: 'PhABox' under: 'Object' variables: #( '#a' '#b => WeakSlot' ))
		              at: #tag put: 'Parts';
		              at: #comment put: 'One' , String lf , 'Two';
		              yourself.
	self apply: { (#install -> definition) } strict: true.
	self assert: (PhADefinitions at: definition) equals: definition
]

{ #category : 'tests' }
PhADefinitionsTest >> testAMethodHasCarriageReturnsOnlyInTheImage [

	| class definition |
	class := self installBox.
	definition := self method: 'depth' , String lf , '^ 2' in: 'PhABox'.
	self apply: { (#install -> definition) } strict: true.
	self assert: (class >> #depth) sourceCode equals: 'depth' , String cr , '^ 2'.
	self assert: (PhADefinitions at: definition) equals: definition
]
