"
I stop the code at a breakpoint.
"
Class {
	#name : 'PhABreak',
	#superclass : 'Halt',
	#instVars : [
		'probe',
		'frame'
	],
	#category : 'PharoAgent-Bridge-Debugging',
	#package : 'PharoAgent-Bridge',
	#tag : 'Debugging'
}

{ #category : 'signalling' }
PhABreak class >> signalFor: aProbe in: aContext saying: aString [

	^ (self new setProbe: aProbe frame: aContext) signal: aString
]

{ #category : 'accessing' }
PhABreak >> frame [

	^ frame
]

{ #category : 'accessing' }
PhABreak >> probe [

	^ probe
]

{ #category : 'initialization' }
PhABreak >> setProbe: aProbe frame: aContext [

	probe := aProbe.
	frame := aContext
]
