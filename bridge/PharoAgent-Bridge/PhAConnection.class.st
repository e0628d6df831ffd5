"
I exchange messages with the keeper over loopback. A message is a JSON object in UTF-8, after its size in four bytes.

One high-priority process does all the writing, so a job that is starved or interrupted never leaves half a message behind.
"
Class {
	#name : 'PhAConnection',
	#superclass : 'Object',
	#instVars : [
		'socket',
		'outbox',
		'unsent',
		'reader',
		'writer'
	],
	#category : 'PharoAgent-Bridge-Core',
	#package : 'PharoAgent-Bridge',
	#tag : 'Core'
}

{ #category : 'encoding' }
PhAConnection class >> decode: someBytes [

	^ STONJSON fromString: someBytes utf8Decoded
]

{ #category : 'encoding' }
PhAConnection class >> encode: aDictionary [

	| json frame |
	json := String streamContents: [ :stream |
		        (STON jsonWriter on: stream)
			        asciiOnly: true;
			        referencePolicy: #ignore;
			        nextPut: aDictionary ].
	frame := ByteArray new: json size + 4.
	1 to: 4 do: [ :index | frame at: index put: (json size byteAt: 5 - index) ].
	^ frame replaceFrom: 5 to: frame size with: json asByteArray startingAt: 1
]

{ #category : 'accessing' }
PhAConnection class >> priority [

	^ Processor timingPriority - 2
]

{ #category : 'instance creation' }
PhAConnection class >> toPort: aNumber [

	| socket |
	socket := Socket newTCP.
	socket connectTo: #[ 127 0 0 1 ] port: aNumber.
	socket setOption: 'TCP_NODELAY' value: true.
	^ self new setSocket: socket
]

{ #category : 'stopping' }
PhAConnection >> abandon [

	reader terminate.
	writer terminate
]

{ #category : 'sending' }
PhAConnection >> drain [
	"Wait a little for the outbox to empty. Delays are off while the image shuts down, so this lowers its own priority instead."

	| priority deadline |
	priority := Processor activePriority.
	deadline := Time millisecondClockValue + 1000.
	Processor activeProcess priority: self class priority.
	[ unsent > 0 and: [ Time millisecondClockValue < deadline ] ] whileTrue: [ Processor yield ].
	Processor activeProcess priority: priority
]

{ #category : 'receiving' }
PhAConnection >> next: aCount [

	| bytes filled |
	bytes := ByteArray new: aCount.
	filled := 0.
	[ filled < aCount ] whileTrue: [
		filled := filled + (socket receiveDataSignallingClosedInto: bytes startingAt: filled + 1) ].
	^ bytes
]

{ #category : 'receiving' }
PhAConnection >> onMessage: aBlock onClose: closeBlock [
	"With no listener the image would seem hung, so it outlasts an error."

	reader := [
	          [ [ self receiveWith: aBlock ] repeat ]
		          on: NetworkError , SocketError
		          do: [ closeBlock value ] ] forkAt: self class priority named: 'pharo-agent listener'
]

{ #category : 'receiving' }
PhAConnection >> receiveWith: aBlock [

	| frame |
	frame := self next: (self next: 4) asInteger.
	[ aBlock value: (self class decode: frame) ] on: Error do: [ :error | PhAErrorHandler report: error ]
]

{ #category : 'sending' }
PhAConnection >> send: aDictionary [

	| frame |
	frame := self class encode: aDictionary.
	[
	unsent := unsent + 1.
	outbox nextPut: frame ] valueUnpreemptively
]

{ #category : 'initialization' }
PhAConnection >> setSocket: aSocket [

	socket := aSocket.
	outbox := SharedQueue new.
	unsent := 0.
	writer := [ [ self write: outbox next ] repeat ] forkAt: self class priority named: 'pharo-agent writer'
]

{ #category : 'private' }
PhAConnection >> write: aFrame [
	"The listener is the one that acts on a closed socket."

	[ socket sendData: aFrame ] on: Error do: [ :error | error return ].
	unsent := unsent - 1
]
