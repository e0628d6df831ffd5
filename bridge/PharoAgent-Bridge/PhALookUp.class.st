"
I answer the method that a message to a class would run, as its superclass or trait defines it.
"
Class {
	#name : 'PhALookUp',
	#superclass : 'PhAQuery',
	#category : 'PharoAgent-Bridge-Queries',
	#package : 'PharoAgent-Bridge',
	#tag : 'Queries'
}

{ #category : 'accessing' }
PhALookUp class >> operationName [

	^ 'lookUp'
]

{ #category : 'running' }
PhALookUp >> run [

	| owner method |
	owner := (PhADefinitions ownerOf: arguments) ifNil: [ ^ nil ].
	method := (owner lookupSelector: (self at: #selector) asSymbol) ifNil: [ ^ nil ].
	^ {
		  (#isFromTrait -> method isFromTrait).
		  (#method -> (PhADefinitions ofMethod: (PhADefinitions writtenAs: method))) } asDictionary
]
