"
I count how often the watchdog has found a job behind a PhAHoldUp during one step, to tell work that is slow from work that got no turn.
"
Class {
	#name : 'PhAWaits',
	#superclass : 'Object',
	#instVars : [
		'looks',
		'heldUp',
		'cause'
	],
	#category : 'PharoAgent-Bridge-Core',
	#package : 'PharoAgent-Bridge',
	#tag : 'Core'
}

{ #category : 'accessing' }
PhAWaits >> cause [
	"Nil unless the job has waited for at least half of its time."

	^ heldUp * 2 >= looks ifTrue: [ cause ]
]

{ #category : 'counting' }
PhAWaits >> count: aHoldUpOrNil [

	looks := looks + 1.
	aHoldUpOrNil ifNil: [ ^ self ].
	heldUp := heldUp + 1.
	cause := aHoldUpOrNil cause
]

{ #category : 'initialization' }
PhAWaits >> initialize [

	super initialize.
	looks := heldUp := 0
]
