"
I am a headless image's handler of last resort. Pharo's own ends the VM when any process has an unhandled error; I end that process alone, and tell the keeper.
"
Class {
	#name : 'PhAErrorHandler',
	#superclass : 'Object',
	#classInstVars : [
		'kept'
	],
	#category : 'PharoAgent-Bridge-Core',
	#package : 'PharoAgent-Bridge',
	#tag : 'Core'
}

{ #category : 'accessing' }
PhAErrorHandler class >> keep: aFailure [
	"For an error during start-up, before the keeper can be told."

	kept := self takeKept copyWith: aFailure
]

{ #category : 'accessing' }
PhAErrorHandler class >> report: anException [

	| failure |
	failure := PhAFailure describe: anException own: #(  ).
	PhABridge current
		ifNil: [ self keep: failure ]
		ifNotNil: [ :bridge | bridge announce: #backgroundError with: { (#failure -> failure) } ]
]

{ #category : 'accessing' }
PhAErrorHandler class >> takeKept [

	| taken |
	taken := kept ifNil: [ #(  ) ].
	kept := nil.
	^ taken
]

{ #category : 'handling' }
PhAErrorHandler >> handleError: anException [

	self class report: anException.
	PhAProcesses terminate: Processor activeProcess
]

{ #category : 'handling' }
PhAErrorHandler >> handleError: anException log: aBoolean [

	^ self handleError: anException
]

{ #category : 'handling' }
PhAErrorHandler >> handleNotification: aNotification [

	^ aNotification resume
]

{ #category : 'handling' }
PhAErrorHandler >> handleWarning: aWarning [

	^ aWarning resume
]
