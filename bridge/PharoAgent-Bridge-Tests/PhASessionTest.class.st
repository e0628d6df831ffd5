"
I test the session that lets a start go on after an error.
"
Class {
	#name : 'PhASessionTest',
	#superclass : 'TestCase',
	#category : 'PharoAgent-Bridge-Tests-Calls',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Calls'
}

{ #category : 'tests' }
PhASessionTest >> testIsTheSessionOfAKeptImage [

	self assert: SessionManager default currentSession class equals: PhASession
]

{ #category : 'tests' }
PhASessionTest >> testNotificationInTheListIsResumed [

	| reached |
	reached := OrderedCollection new.
	PhASession new runList: #( 1 2 ) do: [ :each |
		Notification signal.
		reached add: each ].
	self assert: reached asArray equals: #( 1 2 )
]
