"
I test that handles are bounded in number and in age.
"
Class {
	#name : 'PhAHandlesTest',
	#superclass : 'TestCase',
	#instVars : [
		'handles',
		'dropped'
	],
	#category : 'PharoAgent-Bridge-Tests-Inspecting',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Inspecting'
}

{ #category : 'running' }
PhAHandlesTest >> setUp [

	super setUp.
	dropped := OrderedCollection new.
	handles := PhAHandles prefix: 'o' limit: 2 onDrop: [ :each | dropped add: each ]
]

{ #category : 'running' }
PhAHandlesTest >> tearDown [

	handles dropAll.
	super tearDown
]

{ #category : 'tests' }
PhAHandlesTest >> testAnObjectKeepsItsName [

	self assert: (handles nameFor: #a) equals: (handles nameFor: #a).
	self assert: (handles at: (handles nameFor: #b)) equals: #b
]

{ #category : 'tests' }
PhAHandlesTest >> testOnlyIdleOnesExpire [

	handles nameFor: #a.
	handles dropUnusedFor: 60.
	self assertEmpty: dropped.
	handles dropUnusedFor: 0.
	self assert: dropped asArray equals: #( #a )
]

{ #category : 'tests' }
PhAHandlesTest >> testTheOneUsedLongestAgoIsDropped [

	| first second |
	first := handles nameFor: #a.
	second := handles nameFor: #b.
	handles at: first.
	handles nameFor: #c.
	self assert: dropped asArray equals: #( #b ).
	self should: [ handles at: second ] raise: PhARefusal
]
