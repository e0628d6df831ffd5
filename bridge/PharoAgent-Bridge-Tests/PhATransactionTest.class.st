"
I test that a change set applies all or nothing.
"
Class {
	#name : 'PhATransactionTest',
	#superclass : 'PhACodeTestCase',
	#category : 'PharoAgent-Bridge-Tests-Editing',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Editing'
}

{ #category : 'fixtures' }
PhATransactionTest >> renameBoxAndApply: moreSteps [

	| transaction steps |
	steps := {
		         (#install -> (self classNamed: 'PhACase' under: 'Object' variables: #( 'load' ))).
		         (#install -> (self method: 'maker ^ PhACase' in: 'PhACase')) } , moreSteps.
	transaction := PhATransaction strict: true.
	transaction rename: {
			{ (#kind -> 'class'). (#from -> 'PhABox'). (#to -> 'PhACase') } asDictionary.
			{ (#kind -> 'variable'). (#from -> 'content'). (#to -> 'load') } asDictionary }.
	transaction apply: (steps collect: [ :each | Dictionary with: each ]) eachDoing: [ :index |  ]
]

{ #category : 'tests' }
PhATransactionTest >> testAClassWithASubclassIsNotRemoved [

	| class transaction |
	class := self installBox.
	self apply: { (#install -> (self classNamed: 'PhACrate' under: 'PhABox' variables: #(  ))) } strict: true.
	transaction := self apply: { (#remove -> (PhADefinitions ofClass: class)) } strict: true.
	self assert: (transaction problems first at: #message) equals: 'PhABox is still needed by PhACrate'.
	self deny: class isObsolete
]

{ #category : 'tests' }
PhATransactionTest >> testAFaultUndoesARename [

	| box |
	box := self installBox new instVarNamed: #content put: 7; yourself.
	self apply: { (#install -> (self method: 'maker ^ PhABox' in: 'PhABox')) } strict: true.
	self renameBoxAndApply: { (#install -> (self method: 'broken ^ (' in: 'PhACase')) }.
	self assert: box class name equals: #PhABox.
	self assert: (box instVarNamed: #content) equals: 7.
	self assert: (box perform: #maker) equals: box class
]

{ #category : 'tests' }
PhATransactionTest >> testAFaultUndoesEveryEarlierStep [

	| box transaction |
	box := self installBox new instVarNamed: #content put: 7; yourself.
	transaction := self
		               apply: {
				               (#install -> (self classNamed: 'PhABox' under: 'Object' variables: #(  ))).
				               (#install -> (self classNamed: 'PhALid' under: 'Object' variables: #(  ))).
				               (#install -> (self method: 'weight ^ 2' in: 'PhABox')).
				               (#install -> (self method: 'broken ^ (' in: 'PhABox')) }
		               strict: false.
	self assert: (transaction problems first at: #step) equals: 4.
	self assert: (box perform: #weight) equals: 1.
	self assert: (box instVarNamed: #content) equals: 7.
	self deny: (PhAPlatform has: #PhALid)
]

{ #category : 'tests' }
PhATransactionTest >> testARenameKeepsInstancesAndTheirValues [

	| box |
	box := self installBox new instVarNamed: #content put: 7; yourself.
	self renameBoxAndApply: #(  ).
	self assert: box class name equals: #PhACase.
	self assert: (box instVarNamed: #load) equals: 7
]

{ #category : 'tests' }
PhATransactionTest >> testAnUndeclaredNameIsRefusedOnlyWhenStrict [

	| class steps |
	class := self installBox.
	steps := { (#install -> (self method: 'lid ^ phaNoSuchName' in: 'PhABox')) }.
	self assert: ((self apply: steps strict: true) problems first at: #undeclared) equals: 'phaNoSuchName'.
	self deny: (class includesSelector: #lid).
	self assert: (self apply: steps strict: false) warnings size equals: 1.
	self assert: (class includesSelector: #lid)
]

{ #category : 'tests' }
PhATransactionTest >> testAnotherGlobalIsNotReplaced [

	| transaction |
	transaction := self apply: { (#install -> (self classNamed: 'Processor' under: 'Object' variables: #(  ))) } strict: true.
	self assert: (transaction problems first at: #message) equals: 'Processor is already the name of another global'
]
