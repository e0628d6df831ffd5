"
I answer which of some selectors no class implements. I remember one implementor of each, so that the usual answer needs no scan.
"
Class {
	#name : 'PhAFindUnimplemented',
	#superclass : 'PhAQuery',
	#classInstVars : [
		'implementors'
	],
	#category : 'PharoAgent-Bridge-Queries',
	#package : 'PharoAgent-Bridge',
	#tag : 'Queries'
}

{ #category : 'accessing' }
PhAFindUnimplemented class >> implementors [

	^ implementors ifNil: [ implementors := Dictionary new ]
]

{ #category : 'accessing' }
PhAFindUnimplemented class >> operationName [

	^ 'unimplemented'
]

{ #category : 'testing' }
PhAFindUnimplemented >> isImplemented: aSelector [

	self class implementors at: aSelector ifPresent: [ :name |
		(PhAPlatform classNamed: name) ifNotNil: [ :class |
			((class includesSelector: aSelector) or: [ class classSide includesSelector: aSelector ]) ifTrue: [ ^ true ] ] ].
	PhAPlatform behaviorsDo: [ :each |
		(each includesSelector: aSelector) ifTrue: [
			self class implementors at: aSelector put: each instanceSide name.
			^ true ] ].
	^ false
]

{ #category : 'running' }
PhAFindUnimplemented >> run [

	^ (self at: #selectors) reject: [ :each | self isImplemented: each asSymbol ]
]
