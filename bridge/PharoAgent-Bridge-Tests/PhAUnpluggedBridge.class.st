"
I am a bridge with no keeper, for tests. What I would send, I keep.
"
Class {
	#name : 'PhAUnpluggedBridge',
	#superclass : 'PhABridge',
	#instVars : [
		'sent'
	],
	#category : 'PharoAgent-Bridge-Tests',
	#package : 'PharoAgent-Bridge-Tests'
}

{ #category : 'initialization' }
PhAUnpluggedBridge >> initialize [

	super initialize.
	sent := SharedQueue new
]

{ #category : 'accessing' }
PhAUnpluggedBridge >> nextReply [

	| message |
	[ (message := sent next) includesKey: #event ] whileTrue.
	^ message
]

{ #category : 'serving' }
PhAUnpluggedBridge >> request: anOperationName params: aDictionary timeout: milliseconds [

	self dispatch: {
			(#id -> 1).
			(#op -> anOperationName).
			(#params -> aDictionary).
			(#timeout -> milliseconds) } asDictionary
]

{ #category : 'serving' }
PhAUnpluggedBridge >> send: aDictionary [

	sent nextPut: aDictionary
]

{ #category : 'accessing' }
PhAUnpluggedBridge >> unread [

	^ sent size
]

{ #category : 'accessing' }
PhAUnpluggedBridge >> watchdog [

	^ watchdog
]
