"
I hold the index to Pharo's own scans, before and after each kind of change.
"
Class {
	#name : 'PhAMethodIndexTest',
	#superclass : 'TestCase',
	#instVars : [
		'class'
	],
	#category : 'PharoAgent-Bridge-Tests-Search',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Search'
}

{ #category : 'asserting' }
PhAMethodIndexTest >> assert: someMethods are: others [

	self assert: someMethods size equals: others size.
	self assert: (others allSatisfy: [ :each | someMethods identityIncludes: each ])
]

{ #category : 'asserting' }
PhAMethodIndexTest >> assertAgreesOn: aSymbol [

	self assert: (PhAMethodIndex use: [ :index | index sendersOf: aSymbol ]) are: (SystemNavigation default allSendersOf: aSymbol).
	self assert: (PhAMethodIndex use: [ :index | index implementorsOf: aSymbol ]) are: (SystemNavigation default allImplementorsOf: aSymbol)
]

{ #category : 'running' }
PhAMethodIndexTest >> defaultTimeLimit [

	^ 2 minutes
]

{ #category : 'asserting' }
PhAMethodIndexTest >> referencesTo: aName [

	^ PhAMethodIndex use: [ :index | index referencesTo: aName ]
]

{ #category : 'running' }
PhAMethodIndexTest >> setUp [

	super setUp.
	class := (Object << #PhAIndexedThing slots: { #phaSlot }; package: 'PhAIndexed') install
]

{ #category : 'running' }
PhAMethodIndexTest >> tearDown [

	class removeFromSystem.
	PhAPlatform packageOrganizer removePackage: 'PhAIndexed'.
	super tearDown
]

{ #category : 'tests' }
PhAMethodIndexTest >> testAgreesOnEveryKindOfLiteral [
	"Sent in blocks, inlined, with a bytecode of its own, a pragma, in a foreign call, and inside a literal array."

	#( #detect:ifNone: #ifNil: #// #example #ffiCall: #red ) do: [ :each | self assertAgreesOn: each ].
	self assert: (self referencesTo: #Bag) are: (SystemNavigation default allReferencesToBinding: Bag binding)
]

{ #category : 'tests' }
PhAMethodIndexTest >> testFollowsARenamedClass [

	class compile: 'make ^ PhAIndexedThing new'.
	self assert: (self referencesTo: #PhAIndexedThing) are: { class >> #make }.
	class rename: #PhARenamedThing.
	self assert: (self referencesTo: #PhARenamedThing) are: (SystemNavigation default allReferencesToBinding: class binding).
	self assertEmpty: (self referencesTo: #PhAIndexedThing)
]

{ #category : 'tests' }
PhAMethodIndexTest >> testFollowsASilentChangeOnceInDoubt [

	class compile: 'one ^ 1'.
	self assertAgreesOn: #phaQuiet.
	class compileSilently: 'one ^ self phaQuiet'.
	PhAMethodIndex doubt.
	self assertAgreesOn: #phaQuiet
]

{ #category : 'tests' }
PhAMethodIndexTest >> testFollowsMethodsAndSlots [

	self assertAgreesOn: #//.
	class compile: 'phaHalf ^ phaSlot // 2'.
	self assertAgreesOn: #//.
	self assert: (self referencesTo: #phaSlot) are: { class >> #phaHalf }.
	class addInstVarNamed: 'phaOther'.
	self assertAgreesOn: #phaHalf.
	class removeSelector: #phaHalf.
	self assertAgreesOn: #//.
	self assertEmpty: (self referencesTo: #phaSlot)
]
