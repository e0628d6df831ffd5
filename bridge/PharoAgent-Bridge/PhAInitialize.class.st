"
I send `initialize` to a class, as Pharo's loader does when that method is new or changed. Code that it generates is not source, and is not reported.
"
Class {
	#name : 'PhAInitialize',
	#superclass : 'PhAOperation',
	#category : 'PharoAgent-Bridge-Operations',
	#package : 'PharoAgent-Bridge',
	#tag : 'Operations'
}

{ #category : 'accessing' }
PhAInitialize class >> operationName [

	^ 'initialize'
]

{ #category : 'testing' }
PhAInitialize >> recordsChanges [

	^ false
]

{ #category : 'running' }
PhAInitialize >> run [

	(PhAPlatform classNamed: (self at: #className)) ifNotNil: [ :class | class isTrait ifFalse: [ class initialize ] ].
	^ true
]
