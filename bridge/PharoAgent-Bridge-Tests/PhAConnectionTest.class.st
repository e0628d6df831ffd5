"
I test how messages become frames.
"
Class {
	#name : 'PhAConnectionTest',
	#superclass : 'TestCase',
	#category : 'PharoAgent-Bridge-Tests-Calls',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Calls'
}

{ #category : 'tests' }
PhAConnectionTest >> testFrameStartsWithItsSize [

	| frame |
	frame := PhAConnection encode: (Dictionary with: #text -> (String new: 70000 withAll: $a)).
	self assert: (frame first: 4) asInteger equals: frame size - 4
]

{ #category : 'tests' }
PhAConnectionTest >> testTextSurvivesTheRoundTrip [

	| text frame |
	text := String withAll: (#( 0 13 34 92 233 321 128512 ) collect: [ :each | Character value: each ]).
	frame := PhAConnection encode: (Dictionary with: #text -> text).
	self assert: ((PhAConnection decode: (frame allButFirst: 4)) at: 'text') equals: text
]

{ #category : 'tests' }
PhAConnectionTest >> testValueThatIsHeldTwiceIsWrittenTwice [

	| shared frame |
	shared := Array with: 1.
	frame := PhAConnection encode: (Dictionary with: #both -> { shared. shared }).
	self assert: ((PhAConnection decode: (frame allButFirst: 4)) at: 'both') equals: #( #( 1 ) #( 1 ) )
]
