"
I am a probe's condition or watched expression. I am compiled at the first hit in each class, and get the values of the frame's variables at each hit.
"
Class {
	#name : 'PhAProbeExpression',
	#superclass : 'Object',
	#instVars : [
		'source',
		'bindings',
		'locals',
		'methods'
	],
	#category : 'PharoAgent-Bridge-Debugging',
	#package : 'PharoAgent-Bridge',
	#tag : 'Debugging'
}

{ #category : 'instance creation' }
PhAProbeExpression class >> source: aString at: aNode [

	^ self new setSource: aString at: aNode
]

{ #category : 'private' }
PhAProbeExpression >> methodFor: aContext [

	^ methods at: aContext homeMethod methodClass ifAbsentPut: [
		  (PhAScript source: source)
			  receiver: aContext receiver;
			  compileWith: bindings ]
]

{ #category : 'private' }
PhAProbeExpression >> namesVisibleAt: aNode [

	aNode ifNil: [ ^ #(  ) ].
	^ (self namesVisibleAt: aNode parent) , (aNode isSequence
		   ifTrue: [ aNode temporaryNames asArray , aNode parent argumentNames asArray ]
		   ifFalse: [ #(  ) ])
]

{ #category : 'initialization' }
PhAProbeExpression >> setSource: aString at: aNode [

	source := aString.
	methods := IdentityDictionary new.
	bindings := Dictionary new.
	(self namesVisibleAt: aNode) do: [ :each | bindings add: (AdditionalBinding key: each asSymbol value: nil) ].
	(PhAScript source: aString) checkIn: aNode methodNode methodClass with: bindings.
	locals := bindings associations select: [ :each | aString includesSubstring: each key ]
]

{ #category : 'accessing' }
PhAProbeExpression >> source [

	^ source
]

{ #category : 'running' }
PhAProbeExpression >> valueIn: aContext ifFailed: aBlock [

	^ [
	  locals do: [ :each | each value: (aContext readVariableNamed: each key) ].
	  aContext receiver withArgs: #(  ) executeMethod: (self methodFor: aContext) ]
		  on: Error
		  do: [ :error | aBlock value: 'failed with ' , (PhAText limit: error description to: 150) ]
]
