"
I test the search for methods.
"
Class {
	#name : 'PhASearchTest',
	#superclass : 'PhAOperationTestCase',
	#category : 'PharoAgent-Bridge-Tests-Search',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Search'
}

{ #category : 'running' }
PhASearchTest >> search: aKind for: aQuery giving: aPart [

	| page result |
	page := { (#offset -> 0). (#limit -> 10) } asDictionary.
	result := self run: PhASearch with: {
			          (#kind -> aKind). (#query -> aQuery). (#className -> 'PhASpecimen').
			          (#except -> #(  )). (#hits -> page). (#symbols -> page) }.
	^ ((result at: aPart) at: #methods) collect: [ :each | (each at: #selector) asSymbol ]
]

{ #category : 'tests' }
PhASearchTest >> testImplementorsAreOnBothSides [

	self assert: (self search: 'implementors' for: 'phaWeigh' giving: #hits) equals: #( #phaWeigh #phaWeigh )
]

{ #category : 'tests' }
PhASearchTest >> testInlinedSendIsASend [

	self assert: (self search: 'senders' for: 'ifNil:' giving: #hits) equals: #( #branch ).
	self assert: (self search: 'senders' for: 'ifNil:' giving: #symbols) equals: #( #symbols )
]

{ #category : 'tests' }
PhASearchTest >> testReferencesToASlot [

	self assert: (self search: 'references' for: 'weight' giving: #hits) equals: #( #branch )
]

{ #category : 'tests' }
PhASearchTest >> testSourceIgnoresCase [

	self assert: (self search: 'source' for: '"PHAWEIGH"' giving: #hits) equals: #( #mention )
]

{ #category : 'tests' }
PhASearchTest >> testSymbolsAreListedApart [

	self assert: (self search: 'senders' for: 'phaWeigh' giving: #hits) equals: #( #phaWeigh ).
	self assert: (self search: 'senders' for: 'phaWeigh' giving: #symbols) equals: #( #symbols )
]
