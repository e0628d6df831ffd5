"
I am code for the tests of queries and reports to find. Each of my methods uses a selector in another way.
"
Class {
	#name : 'PhASpecimen',
	#superclass : 'Object',
	#instVars : [
		'weight'
	],
	#category : 'PharoAgent-Bridge-Tests',
	#package : 'PharoAgent-Bridge-Tests'
}

{ #category : 'samples' }
PhASpecimen class >> phaWeigh [

	^ self new phaWeigh
]

{ #category : 'samples' }
PhASpecimen >> branch [

	^ weight ifNil: [ 0 ]
]

{ #category : 'samples' }
PhASpecimen >> countDown: aNumber then: aBlock [

	aNumber = 0 ifTrue: [ ^ aBlock value ].
	^ self countDown: aNumber - 1 then: aBlock
]

{ #category : 'samples' }
PhASpecimen >> mention [
	"phaWeigh"

	^ 'phaWeigh'
]

{ #category : 'samples' }
PhASpecimen >> phaWeigh [

	^ 1
]

{ #category : 'samples' }
PhASpecimen >> spinFor: aDuration [

	| end |
	end := DateAndTime now + aDuration.
	[ DateAndTime now < end ] whileTrue
]

{ #category : 'samples' }
PhASpecimen >> symbols [

	^ { #phaWeigh. #ifNil: }
]
