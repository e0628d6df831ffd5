"
I am the session of an image that a keeper runs. Pharo's own ends a headless VM at any error in the start-up or shut-down list, so one bad `startUp:` would keep a saved image from ever opening. I report the error, and go on with the list.
"
Class {
	#name : 'PhASession',
	#superclass : 'WorkingSession',
	#category : 'PharoAgent-Bridge-Core',
	#package : 'PharoAgent-Bridge',
	#tag : 'Core'
}

{ #category : 'system startup' }
PhASession class >> afterStartUp: aBlock [
	"An action that another one adds comes after all that were there."

	| session |
	session := SessionManager default currentSession.
	session addDeferredStartupAction: [ session addDeferredStartupAction: aBlock ]
]

{ #category : 'installing' }
PhASession class >> install [
	"The session stays the same object, since much of Pharo compares sessions by identity."

	SessionManager default currentSession class == WorkingSession ifTrue: [
		self adoptInstance: SessionManager default currentSession ]
]

{ #category : 'system startup' }
PhASession class >> register: aClass [
	"It then gets startUp: and shutDown:."

	(SessionManager default hasRegistered: aClass name) ifFalse: [ SessionManager default registerUserClassNamed: aClass name ]
]

{ #category : 'system startup' }
PhASession class >> startUp: isImageStarting [

	PhABridge isKept ifFalse: [ ^ self ].
	self install.
	isImageStarting ifTrue: [ PhABridge abandonCurrent ]
]

{ #category : 'handling' }
PhASession >> errorHandler [

	^ self
]

{ #category : 'handling' }
PhASession >> executeDeferredStartupActions: isImageStarting [
	"Each action is taken off the list before it runs, so a retry goes on with the next."

	[ super executeDeferredStartupActions: isImageStarting ] on: UnhandledError do: [ :error |
		PhAErrorHandler report: error exception.
		error retry ]
]

{ #category : 'handling' }
PhASession >> handleError: anException [

	(anException isKindOf: Notification) ifTrue: [ ^ anException resume: anException defaultAction ].
	PhAErrorHandler report: anException
]
