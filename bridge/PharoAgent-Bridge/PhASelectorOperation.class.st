"
I work on a method's family and on the uses of its selector. A use is known by its method and its position there.
"
Class {
	#name : 'PhASelectorOperation',
	#superclass : 'PhARefactoringOperation',
	#instVars : [
		'family'
	],
	#category : 'PharoAgent-Bridge-Refactoring',
	#package : 'PharoAgent-Bridge',
	#tag : 'Refactoring'
}

{ #category : 'accessing' }
PhASelectorOperation >> family [

	^ family ifNil: [
		  family := PhAMethodFamily
			            of: self selector
			            in: ((self at: #also) collect: [ :each | PhADefinitions ownerOf: each ]) , { self owner }
			            scope: (self at: #scope) ]
]

{ #category : 'accessing' }
PhASelectorOperation >> usesIn: aTree [

	| uses |
	uses := OrderedCollection new.
	aTree nodesDo: [ :node |
		((node isMessage and: [ node selector = self selector ]) or: [ node isLiteralNode and: [ node value == self selector ] ]) ifTrue: [ uses add: node ] ].
	^ uses sorted: [ :a :b | (PhAPosition indexOf: a) <= (PhAPosition indexOf: b) ]
]
