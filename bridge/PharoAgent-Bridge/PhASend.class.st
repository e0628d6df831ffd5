"
I am the send that began a frame. I tell whether it would find the method of another class by now, as after an override has been added or removed.
"
Class {
	#name : 'PhASend',
	#superclass : 'Object',
	#instVars : [
		'context'
	],
	#category : 'PharoAgent-Bridge-Debugging',
	#package : 'PharoAgent-Bridge',
	#tag : 'Debugging'
}

{ #category : 'instance creation' }
PhASend class >> of: aContext [

	^ self new setContext: aContext
]

{ #category : 'private' }
PhASend >> findsAnotherClass [

	| found |
	found := self lookupClass whichClassIncludesSelector: context selector.
	^ found ~~ context method methodClass and: [ self isLookedUp ]
]

{ #category : 'testing' }
PhASend >> findsAnotherMethod [
	"A proxy's class may be made so that a lookup fails."

	(context isBlockContext or: [ context method isDoIt or: [ context sender isNil ] ]) ifTrue: [ ^ false ].
	^ [ self isUnderstoodNow or: [ self findsAnotherClass ] ] on: Error do: [ :error | false ]
]

{ #category : 'private' }
PhASend >> isLookedUp [
	"Some primitives are told which method to run, or in which class to find it."

	^ self writtenSelector isNotNil and: [
		  #( 'inSuperclass:' 'executeMethod:' ) noneSatisfy: [ :each | self writtenSelector endsWith: each ] ]
]

{ #category : 'private' }
PhASend >> isToSuper [

	^ context sender receiver == context receiver and: [
		  context sender compiledCode sendsToSuper and: [
			  self node isNotNil and: [ self node isSuperSend and: [ (self node selector beginsWith: 'perform:') not ] ] ] ]
]

{ #category : 'private' }
PhASend >> isUnderstoodNow [

	| selector |
	(context selector = #doesNotUnderstand: and: [ self writtenSelector ~= #doesNotUnderstand: ]) ifFalse: [ ^ false ].
	selector := (context tempAt: 1) selector.
	^ (self lookupClass whichClassIncludesSelector: selector) isNotNil
]

{ #category : 'private' }
PhASend >> lookupClass [

	^ self isToSuper ifTrue: [ context sender homeMethod methodClass superclass ] ifFalse: [ PhAText classOf: context receiver ]
]

{ #category : 'private' }
PhASend >> node [
	"Nil where the sender's source does not show it."

	^ (PhAPosition of: context sender isTop: false) nodeInSource ifNotNil: [ :node | node isMessage ifTrue: [ node ] ]
]

{ #category : 'initialization' }
PhASend >> setContext: aContext [

	context := aContext
]

{ #category : 'private' }
PhASend >> writtenSelector [

	^ self node ifNotNil: [ :node | node selector ]
]
