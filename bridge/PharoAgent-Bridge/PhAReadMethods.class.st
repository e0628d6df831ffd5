"
I answer the methods that a class defines itself, on both sides.
"
Class {
	#name : 'PhAReadMethods',
	#superclass : 'PhAQuery',
	#category : 'PharoAgent-Bridge-Queries',
	#package : 'PharoAgent-Bridge',
	#tag : 'Queries'
}

{ #category : 'accessing' }
PhAReadMethods class >> operationName [

	^ 'methods'
]

{ #category : 'running' }
PhAReadMethods >> run [

	| class |
	class := (PhAPlatform classNamed: (self at: #className)) ifNil: [ ^ #(  ) ].
	^ (PhADefinitions localMethodsOf: class) collect: [ :each |
		  (self at: #withSource) ifTrue: [ PhADefinitions ofMethod: each ] ifFalse: [ PhADefinitions entryFor: each ] ]
]
