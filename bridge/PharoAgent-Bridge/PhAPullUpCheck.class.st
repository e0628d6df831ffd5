"
I warn where a method that is pulled up sends self a message that a concrete class among its new heirs does not understand.
"
Class {
	#name : 'PhAPullUpCheck',
	#superclass : 'PhAHierarchyCheck',
	#instVars : [
		'copiesDown'
	],
	#category : 'PharoAgent-Bridge-Refactoring',
	#package : 'PharoAgent-Bridge',
	#tag : 'Refactoring'
}

{ #category : 'accessing' }
PhAPullUpCheck >> copiesDown: aBoolean [
	"Whether the engine gives the other subclasses a copy of the method that they have inherited so far."

	copiesDown := aBoolean
]

{ #category : 'private' }
PhAPullUpCheck >> does: aBehavior answer: aSelector [

	| handler |
	(aBehavior canUnderstand: aSelector) ifTrue: [ ^ true ].
	handler := aBehavior whichClassIncludesSelector: #doesNotUnderstand:.
	^ handler isNotNil and: [ (Object includesBehavior: handler) not ]
]

{ #category : 'private' }
PhAPullUpCheck >> gainers [

	(copiesDown and: [ self target canUnderstand: method selector ]) ifTrue: [ ^ { self target } ].
	^ self withHeirsOf: self target
]

{ #category : 'private' }
PhAPullUpCheck >> lackersOf: aSend among: someGainers [

	(aSend selector = method selector and: [ self is: aSend receiver named: 'self' ]) ifTrue: [ ^ #(  ) ].
	^ someGainers
		  collect: [ :each | self receiverOf: aSend in: each ]
		  thenReject: [ :each | each isNil or: [ self does: each answer: aSend selector ] ]
]

{ #category : 'private' }
PhAPullUpCheck >> namesOf: someBehaviors [
	"The first is the superclass of the others."

	someBehaviors size <= 5 ifTrue: [ ^ self list: (someBehaviors collect: [ :each | each name ]) ].
	^ someBehaviors first name , ' and ' , (someBehaviors size - 1) printString , ' of its subclasses'
]

{ #category : 'accessing' }
PhAPullUpCheck >> target [

	^ self owner superclass
]

{ #category : 'private' }
PhAPullUpCheck >> warningOf: someSelectors lackedBy: someBehaviors [

	^ '{1}>>{2} would send {3}, which {4} would not understand. First pull that up too, or declare it with subclassResponsibility.' format: {
			  self target name.
			  method selector.
			  (self list: (someSelectors collect: [ :each | '#' , each ])).
			  (self namesOf: someBehaviors) }
]

{ #category : 'checking' }
PhAPullUpCheck >> warnings [
	"One for all the selectors that the same classes lack."

	| gainers groups |
	gainers := self gainers.
	groups := (self sendsIn: method) groupedBy: [ :each | self lackersOf: each among: gainers ].
	^ groups associations
		  select: [ :group | group key anySatisfy: [ :each | self isConcrete: each ] ]
		  thenCollect: [ :group | self warningOf: (group value collect: [ :each | each selector ]) lackedBy: group key ]
]

{ #category : 'private' }
PhAPullUpCheck >> withHeirsOf: aBehavior [

	| heirs |
	heirs := aBehavior subclasses asArray reject: [ :each | each includesSelector: method selector ].
	^ { aBehavior } , (heirs flatCollect: [ :each | self withHeirsOf: each ])
]
