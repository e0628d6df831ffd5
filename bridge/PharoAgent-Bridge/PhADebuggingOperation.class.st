"
I am a request about live objects and processes. A subclass implements `answer`, and may refuse at any depth with a PhARefusal.
"
Class {
	#name : 'PhADebuggingOperation',
	#superclass : 'PhAOperation',
	#instVars : [
		'printer'
	],
	#category : 'PharoAgent-Bridge-Debugging',
	#package : 'PharoAgent-Bridge',
	#tag : 'Debugging'
}

{ #category : 'testing' }
PhADebuggingOperation class >> isAvailable [

	^ PhAPlatform hasCodeModel
]

{ #category : 'running' }
PhADebuggingOperation >> answer [

	^ self subclassResponsibility
]

{ #category : 'running' }
PhADebuggingOperation >> run [

	printer := PhAPrinter new.
	^ [ self answer ] on: PhARefusal do: [ :refusal | Dictionary with: #refusal -> refusal messageText ]
]
