"
I give tests a package of their own to change, and remove it afterwards.
"
Class {
	#name : 'PhACodeTestCase',
	#superclass : 'TestCase',
	#category : 'PharoAgent-Bridge-Tests',
	#package : 'PharoAgent-Bridge-Tests'
}

{ #category : 'testing' }
PhACodeTestCase class >> isAbstract [

	^ self == PhACodeTestCase
]

{ #category : 'fixtures' }
PhACodeTestCase >> apply: steps strict: aBoolean [

	| transaction |
	transaction := PhATransaction strict: aBoolean.
	transaction apply: (steps collect: [ :each | Dictionary with: each ]) eachDoing: [ :index |  ].
	^ transaction
]

{ #category : 'fixtures' }
PhACodeTestCase >> classNamed: aName under: superclassName variables: someNames [

	^ (PhADefinitions ofClass: Object)
		  at: #name put: aName;
		  at: #superclass put: superclassName;
		  at: #package put: 'PhAScratch';
		  at: #tag put: '';
		  at: #comment put: '';
		  at: #classVars put: #(  );
		  at: #instVars put: someNames;
		  yourself
]

{ #category : 'fixtures' }
PhACodeTestCase >> installBox [

	self
		apply: {
				(#install -> (self classNamed: 'PhABox' under: 'Object' variables: #( 'content' ))).
				(#install -> (self method: 'weight ^ 1' in: 'PhABox')) }
		strict: true.
	^ PhAPlatform classNamed: #PhABox
]

{ #category : 'fixtures' }
PhACodeTestCase >> method: aSource in: aClassName [

	^ {
		  (#kind -> 'method').
		  (#package -> 'PhAScratch').
		  (#className -> aClassName).
		  (#side -> 'instance').
		  (#selector -> aSource substrings first).
		  (#protocol -> 'accessing').
		  (#source -> aSource) } asDictionary
]

{ #category : 'running' }
PhACodeTestCase >> tearDown [

	#( 'PhAScratch' 'PhAScratchOther' ) do: [ :each | (PhAPlatform packageNamed: each) ifNotNil: [ :package | package removeFromSystem ] ].
	super tearDown
]
