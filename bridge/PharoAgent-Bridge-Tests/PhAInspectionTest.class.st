"
I test the paging of an object's parts.
"
Class {
	#name : 'PhAInspectionTest',
	#superclass : 'TestCase',
	#category : 'PharoAgent-Bridge-Tests-Inspecting',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Inspecting'
}

{ #category : 'tests' }
PhAInspectionTest >> testLargePictureIsScaledDown [

	| picture |
	picture := (PhAPicture of: (Form extent: 2800 @ 20 depth: 32)) describe.
	self assert: (picture at: #isScaled).
	self assert: ((picture at: #png) beginsWith: 'iVBOR')
]

{ #category : 'tests' }
PhAInspectionTest >> testPagesOfASetCoverItOnce [

	| inspection parts |
	inspection := PhAInspection of: (1 to: 5) asSet raw: false.
	parts := (inspection from: 1 to: 2 labelledBy: PhAPrinter new) , (inspection from: 3 to: 5 labelledBy: PhAPrinter new).
	self assert: (parts collect: [ :each | each value ]) sorted equals: #( 1 2 3 4 5 )
]

{ #category : 'tests' }
PhAInspectionTest >> testRawViewHasNamedThenIndexedParts [

	| inspection |
	inspection := PhAInspection of: ([ :x | [ x ] ] value: 7) raw: true.
	self assert: (inspection from: inspection size to: inspection size labelledBy: PhAPrinter new) equals: { ('1' -> 7) }.
	self assert: inspection slots first key equals: #outerContext
]
