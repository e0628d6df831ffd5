"
I warn where a method that is pushed down is still sent to the class that it leaves, or where its sends to super would then stop at that class.
"
Class {
	#name : 'PhAPushDownCheck',
	#superclass : 'PhAHierarchyCheck',
	#category : 'PharoAgent-Bridge-Refactoring',
	#package : 'PharoAgent-Bridge',
	#tag : 'Refactoring'
}

{ #category : 'private' }
PhAPushDownCheck >> divertedSelectors [
	"The method's own selector leaves the class along with it."

	^ (self sendsIn: method)
		  select: [ :each | (self is: each receiver named: 'super') and: [ each selector ~= method selector and: [ self owner includesSelector: each selector ] ] ]
		  thenCollect: [ :each | each selector ]
]

{ #category : 'private' }
PhAPushDownCheck >> isInUse [
	"Even an abstract class gets messages itself."

	^ self owner isMeta
		  ifTrue: [ self owner instanceSide isReferenced ]
		  ifFalse: [ self isConcrete: self owner ]
]

{ #category : 'private' }
PhAPushDownCheck >> methodsIn: someMethods sendingTo: aBlock [

	^ someMethods asArray select: [ :sender |
		  sender ~~ method and: [
			  (sender sendsSelector: method selector) and: [
				  (self sendsIn: sender) anySatisfy: [ :each | each selector = method selector and: [ aBlock value: each value: sender ] ] ] ] ]
]

{ #category : 'private' }
PhAPushDownCheck >> sendersByName [

	| class |
	self owner isMeta ifFalse: [ ^ #(  ) ].
	class := self owner instanceSide.
	^ self methodsIn: class usingMethods sendingTo: [ :send :sender | self is: send receiver named: class name asString ]
]

{ #category : 'private' }
PhAPushDownCheck >> sendersToSelf [

	self isInUse ifFalse: [ ^ #(  ) ].
	^ (self sendersToSelfOn: self owner instanceSide) , (self sendersToSelfOn: self owner classSide)
]

{ #category : 'private' }
PhAPushDownCheck >> sendersToSelfOn: aBehavior [
	"Among all the methods that it runs, the inherited ones too."

	^ self
		  methodsIn: (aBehavior allSelectors asArray collect: [ :each | aBehavior lookupSelector: each ])
		  sendingTo: [ :send :sender | (self receiverOf: send in: aBehavior) == self owner ]
]

{ #category : 'checking' }
PhAPushDownCheck >> warnings [

	^ self warningsOfSenders , self warningsOfSuperSends
]

{ #category : 'checking' }
PhAPushDownCheck >> warningsOfSenders [

	| senders outcome |
	senders := self sendersToSelf , self sendersByName.
	senders ifEmpty: [ ^ #(  ) ].
	outcome := (self owner superclass ifNotNil: [ :parent | parent lookupSelector: method selector ])
		           ifNil: [ 'no longer understand it' ]
		           ifNotNil: [ :other | 'run ' , (self nameOf: other) , ' instead' ].
	^ { ('{1} would still send #{2} to {3}, which would {4}.' format: {
				   (self list: (senders collect: [ :each | self nameOf: each ])).
				   method selector.
				   (self owner isMeta ifTrue: [ self owner instanceSide name ] ifFalse: [ 'an instance of ' , self owner name ]).
				   outcome }) }
]

{ #category : 'checking' }
PhAPushDownCheck >> warningsOfSuperSends [

	(self owner subclasses allSatisfy: [ :each | each includesSelector: method selector ]) ifTrue: [ ^ #(  ) ].
	^ self divertedSelectors collect: [ :each |
		  'In the subclasses, the send of #{1} to super would run {2}>>{1}, which it now passes over.' format: { each. self owner name } ]
]
