"
I move a method, as it is, to another class or trait. The engine cannot tell a class's own method from one that a trait gives it, so I do without.
"
Class {
	#name : 'PhAMoveMethod',
	#superclass : 'PhARefactoringOperation',
	#category : 'PharoAgent-Bridge-Refactoring',
	#package : 'PharoAgent-Bridge',
	#tag : 'Refactoring'
}

{ #category : 'private' }
PhAMoveMethod >> addition [

	^ (self stepFor: self method source: self method sourceCode)
		  at: #className put: self destination instanceSide name;
		  at: #side put: ((self at: #destination) at: #side);
		  at: #protocol put: self method protocolName;
		  yourself
]

{ #category : 'private' }
PhAMoveMethod >> gainers [

	^ (self withUsers: self destination) reject: [ :each | self hasOwn: each ]
]

{ #category : 'private' }
PhAMoveMethod >> hasOwn: aBehavior [

	^ (aBehavior includesSelector: self selector) and: [ (aBehavior >> self selector) isFromTrait not ]
]

{ #category : 'private' }
PhAMoveMethod >> isMoved: aMethod [

	^ aMethod isNotNil and: [ aMethod originMethod == self method ]
]

{ #category : 'private' }
PhAMoveMethod >> losers [
	"The users of my method's trait that neither get it from its new place nor inherit it."

	| gainers |
	gainers := self gainers.
	^ ((self withUsers: self owner) copyWithout: self owner) select: [ :each |
		  (self isMoved: (each lookupSelector: self selector)) and: [ gainers noneSatisfy: [ :gainer | each == gainer or: [ each inheritsFrom: gainer ] ] ] ]
]

{ #category : 'preconditions' }
PhAMoveMethod >> refuseUndeclared [

	(self destination compiler source: self method sourceCode; parse) allNotices do: [ :each |
		each isUndeclaredNotice ifTrue: [ self refuse: 'The method uses ' , each node name , ', which ' , self destination name , ' does not have' ] ]
]

{ #category : 'running' }
PhAMoveMethod >> steps [

	(self hasOwn: self destination) ifTrue: [
		self refuse: self destination name , ' already has ' , self selector printString , '. Remove or rename that method first' ].
	self refuseUndeclared.
	self warnOfLosers.
	self gainers do: [ :each | self warnOfDisplacedIn: each ].
	(self withUsers: self owner) , (self withUsers: self destination) do: [ :each | self warnOfCompositionOf: each ].
	^ { (self removalOf: self method). self addition }
]

{ #category : 'preconditions' }
PhAMoveMethod >> warnOfDisplacedIn: aBehavior [
	"The destination is meant to override what it inherits. A trait's method there, and what its users answer, are easily overlooked."

	| old |
	old := (aBehavior lookupSelector: self selector) ifNil: [ ^ self ].
	((self isMoved: old) or: [ old isAbstract or: [ old isRequired ] ]) ifTrue: [ ^ self ].
	(old methodClass ~~ aBehavior and: [ aBehavior == self destination or: [ aBehavior isTrait ] ]) ifTrue: [ ^ self ].
	warnings add: ('In {1}, it would take the place of {2}>>{3}.' format: {
				 aBehavior name.
				 old originMethod methodClass name.
				 self selector })
]

{ #category : 'preconditions' }
PhAMoveMethod >> warnOfLosers [

	self losers ifNotEmpty: [ :losers |
		warnings add: ('{1} would no longer get #{2} from {3}.' format: {
					 (', ' join: (losers collect: [ :each | each name ]) sorted).
					 self selector.
					 self owner name }) ]
]

{ #category : 'private' }
PhAMoveMethod >> withUsers: aBehavior [

	aBehavior isTrait ifFalse: [ ^ { aBehavior } ].
	^ ({ aBehavior } , (aBehavior traitUsers asArray flatCollect: [ :each | self withUsers: each ])) asSet asArray
]
