"
I answer a package's classes and extension methods, without their source.
"
Class {
	#name : 'PhAOutlinePackage',
	#superclass : 'PhAQuery',
	#category : 'PharoAgent-Bridge-Queries',
	#package : 'PharoAgent-Bridge',
	#tag : 'Queries'
}

{ #category : 'accessing' }
PhAOutlinePackage class >> operationName [

	^ 'outlinePackage'
]

{ #category : 'running' }
PhAOutlinePackage >> run [

	| package |
	package := (PhAPlatform packageNamed: (self at: #name)) ifNil: [ ^ nil ].
	^ {
		  (#classes -> ((PhAPlatform classesIn: package) collect: [ :each | PhADefinitions ofClass: each ])).
		  (#extensions -> (package extensionMethods asArray collect: [ :each | PhADefinitions entryFor: each ])) } asDictionary
]
