"
I describe, as plain data, why a piece of work did not finish.
"
Class {
	#name : 'PhAFailure',
	#superclass : 'Object',
	#category : 'PharoAgent-Bridge-Reporting',
	#package : 'PharoAgent-Bridge',
	#tag : 'Reporting'
}

{ #category : 'describing' }
PhAFailure class >> describe: anException [
	"Without its stack."

	| failure |
	failure := self ofKind: ((PhAPlatform dialogRequests handles: anException) ifTrue: [ #dialog ] ifFalse: [ #error ]).
	failure at: #errorClass put: anException class name.
	failure at: #message put: (self messageOf: anException).
	(anException isKindOf: MessageNotUnderstood) ifTrue: [ failure at: #notUnderstood put: (self describeNotUnderstood: anException) ].
	^ failure
]

{ #category : 'describing' }
PhAFailure class >> describe: anException own: packageNames [

	^ self describe: anException with: (PhAStack own: packageNames)
]

{ #category : 'describing' }
PhAFailure class >> describe: anException with: aStack [

	^ (self describe: anException)
		  at: #stack put: (aStack framesFrom: anException signalerContext);
		  yourself
]

{ #category : 'describing' }
PhAFailure class >> describeNotUnderstood: anException [

	| class |
	class := PhAText classOf: anException receiver.
	^ {
		  (#selector -> anException message selector asString).
		  (#receiverClass -> class name).
		  (#understood -> class allSelectors asArray) } asDictionary
]

{ #category : 'describing' }
PhAFailure class >> explain: anException [

	^ (self messageOf: anException) ifEmpty: [ anException class name ]
]

{ #category : 'describing' }
PhAFailure class >> messageOf: anException [

	^ [ PhAText limit: (anException messageText ifNil: [ '' ]) to: 1000 ]
		  on: Error
		  do: [ :error | '(its message text could not be printed)' ]
]

{ #category : 'describing' }
PhAFailure class >> ofKind: aSymbol [

	^ Dictionary with: #kind -> aSymbol
]

{ #category : 'describing' }
PhAFailure class >> unwrap: anException [

	^ (anException isKindOf: UnhandledError) ifTrue: [ anException exception ] ifFalse: [ anException ]
]
