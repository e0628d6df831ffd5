"
I am the implementors of a selector that must change together: a method, those that it overrides and that override it, and those that a trait ties to it. Only methods in the `scope` belong to me.
"
Class {
	#name : 'PhAMethodFamily',
	#superclass : 'Object',
	#instVars : [
		'selector',
		'behaviors',
		'scope'
	],
	#category : 'PharoAgent-Bridge-Refactoring',
	#package : 'PharoAgent-Bridge',
	#tag : 'Refactoring'
}

{ #category : 'instance creation' }
PhAMethodFamily class >> of: aSelector in: someBehaviors scope: packageNames [

	^ self new setSelector: aSelector behaviors: someBehaviors scope: packageNames
]

{ #category : 'initialization' }
PhAMethodFamily >> add: aBehavior [

	(behaviors includes: aBehavior) ifTrue: [ ^ self ].
	behaviors add: aBehavior.
	aBehavior allSubclasses do: [ :each | self add: each ].
	aBehavior isTrait ifTrue: [ aBehavior traitUsers do: [ :each | self add: each ] ].
	aBehavior allSuperclasses , aBehavior traits asArray do: [ :each | (self hasInScope: each) ifTrue: [ self add: each ] ]
]

{ #category : 'testing' }
PhAMethodFamily >> answersSelfSendsIn: aBehavior [

	^ behaviors includes: aBehavior
]

{ #category : 'accessing' }
PhAMethodFamily >> behaviors [

	^ behaviors asArray
]

{ #category : 'testing' }
PhAMethodFamily >> hasInScope: aBehavior [

	^ (aBehavior includesSelector: selector) and: [
		  scope isNil or: [ scope includes: (PhADefinitions packageNameOf: (aBehavior >> selector) originMethod) ] ]
]

{ #category : 'accessing' }
PhAMethodFamily >> holders [
	"Those that have the method, from a trait or as their own."

	^ self behaviors select: [ :each | self hasInScope: each ]
]

{ #category : 'testing' }
PhAMethodFamily >> mayAnswerSelfSendsIn: aBehavior [

	^ aBehavior isTrait or: [ behaviors anySatisfy: [ :each | each inheritsFrom: aBehavior ] ]
]

{ #category : 'accessing' }
PhAMethodFamily >> methods [

	^ (self holders collect: [ :each | each >> selector ]) reject: [ :each | each isFromTrait ]
]

{ #category : 'accessing' }
PhAMethodFamily >> relativesOutOfScope [

	^ self strangers select: [ :method | behaviors anySatisfy: [ :each | each includesBehavior: method methodClass ] ]
]

{ #category : 'initialization' }
PhAMethodFamily >> setSelector: aSelector behaviors: someBehaviors scope: packageNames [

	selector := aSelector.
	scope := packageNames.
	behaviors := IdentitySet new.
	someBehaviors do: [ :each | self add: each ]
]

{ #category : 'accessing' }
PhAMethodFamily >> strangers [
	"The other implementors, anywhere in the image but the bridge, which no project's send means."

	| own |
	own := self methods asIdentitySet.
	^ selector implementors asArray reject: [ :each | each isFromTrait or: [ (own includes: each) or: [ each package == self class package ] ] ]
]
