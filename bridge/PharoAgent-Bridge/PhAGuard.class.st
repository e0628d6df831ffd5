"
I run a block so that nothing in it opens a debugger, waits on a dialog or rewrites source.

Only exceptions that nobody handles count as failures, so code behaves as it does in a playground. Warnings, deprecations and notices become notes on the job.
"
Class {
	#name : 'PhAGuard',
	#superclass : 'Object',
	#instVars : [
		'job'
	],
	#category : 'PharoAgent-Bridge-Core',
	#package : 'PharoAgent-Bridge',
	#tag : 'Core'
}

{ #category : 'instance creation' }
PhAGuard class >> for: aJob [

	^ self new setJob: aJob
]

{ #category : 'private' }
PhAGuard >> handle: anUnhandledException ifFailed: failBlock [

	| exception |
	exception := PhAFailure unwrap: anUnhandledException.
	(exception isKindOf: Warning) ifFalse: [ ^ failBlock value: exception ].
	job note: 'Warning: ' , (PhAFailure messageOf: exception).
	anUnhandledException resumeUnchecked: nil
]

{ #category : 'private' }
PhAGuard >> handleDialog: aRequest ifFailed: failBlock [

	(PhAPlatform isNotice: aRequest) ifFalse: [ ^ failBlock value ].
	job note: 'Notice: ' , aRequest messageText asString.
	aRequest resume: true
]

{ #category : 'running' }
PhAGuard >> run: aBlock ifFailed: failBlock [
	"failBlock gets the exception while its stack is still there."

	^ [
	  [ self withoutRewriting: aBlock ]
		  on: PhAPlatform dialogRequests
		  do: [ :request | self handleDialog: request ifFailed: [ ^ failBlock value: request ] ] ]
		  on: UnhandledException
		  do: [ :unhandled | self handle: unhandled ifFailed: failBlock ]
]

{ #category : 'initialization' }
PhAGuard >> setJob: aJob [

	job := aJob
]

{ #category : 'private' }
PhAGuard >> withoutClaimOfRewrite: aString [
	"Each Pharo words it differently."

	^ ('Automatic * rewrite' match: (aString copyUpTo: $:)) ifTrue: [ (aString copyAfter: $:) trimLeft ] ifFalse: [ aString ]
]

{ #category : 'running' }
PhAGuard >> withoutRewriting: aBlock [
	"Left to its default action, a deprecation rewrites the method that sent it."

	^ aBlock on: PhAPlatform deprecation do: [ :deprecation |
		  job note: (self withoutClaimOfRewrite: deprecation messageText).
		  deprecation resume ]
]
