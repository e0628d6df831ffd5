"
I tell the keeper which Pharo this is, what it can do, and the memo that the image was saved with.
"
Class {
	#name : 'PhADescribe',
	#superclass : 'PhAOperation',
	#category : 'PharoAgent-Bridge-Operations',
	#package : 'PharoAgent-Bridge',
	#tag : 'Operations'
}

{ #category : 'accessing' }
PhADescribe class >> operationName [

	^ 'describe'
]

{ #category : 'running' }
PhADescribe >> run [

	^ {
		  (#pharo -> (SystemVersion current major asString , '.' , SystemVersion current minor asString)).
		  (#build -> SystemVersion current imageVersionString).
		  (#capabilities -> (PhAOperation availableNames select: [ :each | PhAPlatform allows: each ])).
		  (#startupErrors -> PhAErrorHandler takeKept).
		  (#memo -> PhABridge memo) } asDictionary
]
