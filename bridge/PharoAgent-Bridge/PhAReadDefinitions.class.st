"
I answer the definition of each package, class or method named, or nil for one that is absent.
"
Class {
	#name : 'PhAReadDefinitions',
	#superclass : 'PhAQuery',
	#category : 'PharoAgent-Bridge-Queries',
	#package : 'PharoAgent-Bridge',
	#tag : 'Queries'
}

{ #category : 'accessing' }
PhAReadDefinitions class >> operationName [

	^ 'definitions'
]

{ #category : 'running' }
PhAReadDefinitions >> run [

	^ (self at: #references) collect: [ :each | PhADefinitions at: each ]
]
