"
I load a project's baseline from a Tonel folder with Metacello.
"
Class {
	#name : 'PhALoadBaseline',
	#superclass : 'PhAOperation',
	#category : 'PharoAgent-Bridge-Operations',
	#package : 'PharoAgent-Bridge',
	#tag : 'Operations'
}

{ #category : 'testing' }
PhALoadBaseline class >> isAvailable [

	^ PhAPlatform has: #Metacello
]

{ #category : 'accessing' }
PhALoadBaseline class >> operationName [

	^ 'loadBaseline'
]

{ #category : 'testing' }
PhALoadBaseline >> recordsChanges [

	^ false
]

{ #category : 'running' }
PhALoadBaseline >> run [

	| metacello |
	job beginStep: 'Loading BaselineOf' , (self at: #name).
	metacello := (PhAPlatform firstOf: #( #Metacello )) new.
	metacello
		baseline: (self at: #name);
		repository: 'tonel://' , (self at: #directory);
		onConflictUseIncoming.
	(self at: #groups) ifEmpty: [ metacello load ] ifNotEmpty: [ :groups | metacello load: groups ].
	^ true
]
