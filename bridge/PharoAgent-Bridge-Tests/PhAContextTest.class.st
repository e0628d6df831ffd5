"
I test the image's part of the context: its view, its layers, and the text that it gives with no keeper.
"
Class {
	#name : 'PhAContextTest',
	#superclass : 'PhAOperationTestCase',
	#instVars : [
		'windows'
	],
	#category : 'PharoAgent-Bridge-Tests-Context',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Context'
}

{ #category : 'running' }
PhAContextTest >> linesFor: anAnswer [

	^ (PhAReadLayer read: PhASampleLayer for: anAnswer) at: #lines
]

{ #category : 'running' }
PhAContextTest >> openWindow: aTitle [

	| window |
	window := (SystemWindow labelled: aTitle) openInWorld.
	^ windows add: window
]

{ #category : 'running' }
PhAContextTest >> setUp [

	super setUp.
	windows := OrderedCollection new
]

{ #category : 'running' }
PhAContextTest >> tearDown [

	windows do: [ :each | each delete ].
	super tearDown
]

{ #category : 'tests' }
PhAContextTest >> testAClosedWindowHasNoFocus [

	(self openWindow: 'Gone') delete.
	self deny: (self view at: #focused) equals: 'Gone'
]

{ #category : 'tests' }
PhAContextTest >> testALayerMayAnswerTextOrAnyCollection [

	self assert: (self linesFor: 'one' , String cr , 'two') equals: #( 'one' 'two' ).
	self assert: (self linesFor: (OrderedCollection with: #one with: 2)) equals: #( 'one' '2' ).
	self assertEmpty: (self linesFor: nil).
	self should: [ self linesFor: 3 ] raise: Error
]

{ #category : 'tests' }
PhAContextTest >> testASubclassIsALayerWithItsNameForATitle [

	self assert: ((self view at: #layers) includes: #PhASampleLayer).
	self assert: ((PhAReadLayer read: PhASampleLayer for: '') at: #title) equals: 'PhASampleLayer'
]

{ #category : 'tests' }
PhAContextTest >> testAnAnswerThatNobodyWaitsForIsDropped [

	self assert: (self run: PhADeliverContext with: { (#ticket -> -1). (#text -> 'late') })
]

{ #category : 'tests' }
PhAContextTest >> testTheViewHasNoFault [

	self assertEmpty: (self view at: #faults)
]

{ #category : 'tests' }
PhAContextTest >> testWindowsComeFrontmostFirst [

	self openWindow: 'Back'.
	self openWindow: 'Front'.
	self assert: ((self view at: #windows) first: 2) equals: #( 'Front' 'Back' ).
	self assert: (self view at: #focused) equals: 'Front'
]

{ #category : 'tests' }
PhAContextTest >> testWithNoKeeperTheImageSaysWhatItKnows [

	| lines |
	self openWindow: 'Stock' , String cr , '## Memory'.
	lines := (PhAOwnContext textFor: 'Tea') lines.
	self assert: ((lines select: [ :each | each beginsWith: '## ' ]) first: 2) equals: #( '## Environment' '## Session' ).
	self deny: (lines includes: '## Memory').
	self assert: (lines includes: '- Open window: "Stock\n## Memory"').
	self assert: (lines after: '## PhASampleLayer') equals: '- Tea'
]

{ #category : 'running' }
PhAContextTest >> view [

	^ self run: PhAView with: #(  )
]
