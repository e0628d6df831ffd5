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

{ #category : 'describing' }
PhADebuggingOperation >> describeValue: anObject named: aName [

	^ (self describeValue: anObject upTo: 100)
		  at: #name put: aName;
		  yourself
]

{ #category : 'describing' }
PhADebuggingOperation >> describeValue: anObject upTo: aSize [
	"Only an object with more to show gets a handle."

	^ {
		  (#text -> (printer print: anObject upTo: aSize)).
		  (#className -> (PhAText classOf: anObject) name).
		  (#handle -> ((printer isPlain: anObject upTo: aSize) ifFalse: [ PhAHandles objects nameFor: anObject ])) } asDictionary
]

{ #category : 'running' }
PhADebuggingOperation >> run [

	printer := PhAPrinter new.
	^ [ self answer ] on: PhARefusal do: [ :refusal | Dictionary with: #refusal -> refusal messageText ]
]
