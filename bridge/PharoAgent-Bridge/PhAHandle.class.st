"
I am one name that PhAHandles gave out, with what it stands for and when it was last used.
"
Class {
	#name : 'PhAHandle',
	#superclass : 'Object',
	#instVars : [
		'name',
		'target',
		'usedAt'
	],
	#category : 'PharoAgent-Bridge-Debugging',
	#package : 'PharoAgent-Bridge',
	#tag : 'Debugging'
}

{ #category : 'instance creation' }
PhAHandle class >> named: aString on: anObject [

	^ self new setName: aString target: anObject
]

{ #category : 'accessing' }
PhAHandle >> idleSeconds [

	^ Time totalSeconds - usedAt
]

{ #category : 'accessing' }
PhAHandle >> name [

	^ name
]

{ #category : 'initialization' }
PhAHandle >> setName: aString target: anObject [

	name := aString.
	target := anObject
]

{ #category : 'accessing' }
PhAHandle >> target [

	^ target
]

{ #category : 'accessing' }
PhAHandle >> touch [

	usedAt := Time totalSeconds
]
