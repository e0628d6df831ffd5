"
I am a turn that could not be ended at two looks in a row, because one change to code went on, and the processes that wait behind it.
"
Class {
	#name : 'PhAHoldUp',
	#superclass : 'Object',
	#instVars : [
		'change',
		'waiting'
	],
	#category : 'PharoAgent-Bridge-Core',
	#package : 'PharoAgent-Bridge',
	#tag : 'Core'
}

{ #category : 'instance creation' }
PhAHoldUp class >> by: aContext in: aProcessList [
	"The list's first process has the turn."

	^ self new setChange: aContext waiting: aProcessList asArray allButFirst
]

{ #category : 'accessing' }
PhAHoldUp >> cause [

	^ (change selector beginsWith: 'suspend') ifTrue: [ #suspension ] ifFalse: [ #change ]
]

{ #category : 'testing' }
PhAHoldUp >> delays: aJob [

	^ waiting anySatisfy: [ :each | aJob runsIn: each ]
]

{ #category : 'initialization' }
PhAHoldUp >> setChange: aContext waiting: someProcesses [

	change := aContext.
	waiting := someProcesses
]
