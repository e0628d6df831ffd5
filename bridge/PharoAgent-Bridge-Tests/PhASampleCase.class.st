"
I hold cases for PhATestOutcomeTest to run. None is named as a test, so no suite holds them.
"
Class {
	#name : 'PhASampleCase',
	#superclass : 'TestCase',
	#category : 'PharoAgent-Bridge-Tests',
	#package : 'PharoAgent-Bridge-Tests'
}

{ #category : 'samples' }
PhASampleCase >> compare [

	self assert: 1 + 1 equals: 3
]

{ #category : 'samples' }
PhASampleCase >> divide [

	^ 1 / 0
]

{ #category : 'samples' }
PhASampleCase >> postpone [

	self skip: 'later'
]

{ #category : 'samples' }
PhASampleCase >> succeed [

	self assert: true
]
