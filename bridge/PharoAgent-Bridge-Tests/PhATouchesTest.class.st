"
I test what announcements are made into.
"
Class {
	#name : 'PhATouchesTest',
	#superclass : 'PhACodeTestCase',
	#category : 'PharoAgent-Bridge-Tests-Editing',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Editing'
}

{ #category : 'fixtures' }
PhATouchesTest >> changesDuring: aBlock [

	| touches |
	touches := PhATouches new.
	PhATouches handlers do: [ :each |
		Smalltalk globals at: each key ifPresent: [ :kind | Object codeChangeAnnouncer when: kind send: #record: to: touches ] ].
	aBlock ensure: [ Object codeChangeAnnouncer unsubscribe: touches ].
	^ (touches takeChanges collect: [ :each | (each at: #key) -> each ]) asDictionary
]

{ #category : 'tests' }
PhATouchesTest >> testAChangedCommentCanBeWrittenAsJson [

	| class change |
	class := self installBox.
	change := (self changesDuring: [ class comment: 'I hold.' ]) at: 'PhABox'.
	self assert: (((STONJSON fromString: (STONJSON toString: change)) at: #before) at: #comment) equals: ''
]

{ #category : 'tests' }
PhATouchesTest >> testAMonticelloLoadIsNoEdit [

	| changes |
	self installBox.
	changes := self changesDuring: [ MCPackageLoader updatePackage: (MCPackage named: 'PhAScratch') withSnapshot: MCSnapshot empty ].
	self assert: ((changes at: 'PhABox') at: #cause) equals: #load
]

{ #category : 'tests' }
PhATouchesTest >> testARenameRemovesAndAddsTheMethodsToo [

	| class changes |
	class := self installBox.
	changes := self changesDuring: [ class rename: #PhACase ].
	self assert: ((changes at: 'PhABox>>weight') at: #after) isNil.
	self assert: ((changes at: 'PhACase>>weight') at: #before) isNil.
	self assert: (((changes at: 'PhACase') at: #after) at: #instVars) equals: #( 'content' )
]

{ #category : 'tests' }
PhATouchesTest >> testManyStepsMakeOneChange [

	| class change |
	class := self installBox.
	change := (self changesDuring: [ class compile: 'weight ^ 2'; compile: 'weight ^ 3' ]) at: 'PhABox>>weight'.
	self assert: ((change at: #before) at: #source) equals: 'weight ^ 1'.
	self assert: ((change at: #after) at: #source) equals: 'weight ^ 3'.
	self assert: (change at: #cause) equals: #edit
]
