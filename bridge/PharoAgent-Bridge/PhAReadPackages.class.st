"
I answer every definition in some packages.
"
Class {
	#name : 'PhAReadPackages',
	#superclass : 'PhAQuery',
	#category : 'PharoAgent-Bridge-Queries',
	#package : 'PharoAgent-Bridge',
	#tag : 'Queries'
}

{ #category : 'accessing' }
PhAReadPackages class >> operationName [

	^ 'packages'
]

{ #category : 'running' }
PhAReadPackages >> run [

	^ (self at: #names) flatCollect: [ :name |
		  job beginStep: 'Reading ' , name.
		  (PhAPlatform packageNamed: name) ifNil: [ #(  ) ] ifNotNil: [ :package | PhADefinitions allIn: package ] ]
]
