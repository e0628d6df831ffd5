"
I list names of one kind, for searches and for suggestions.
"
Class {
	#name : 'PhAListNames',
	#superclass : 'PhAQuery',
	#category : 'PharoAgent-Bridge-Queries',
	#package : 'PharoAgent-Bridge',
	#tag : 'Queries'
}

{ #category : 'accessing' }
PhAListNames class >> operationName [

	^ 'names'
]

{ #category : 'running' }
PhAListNames >> allSelectors [

	| selectors |
	selectors := IdentitySet new: 100000.
	PhAPlatform behaviorsDo: [ :each | each selectorsDo: [ :selector | selectors add: selector ] ].
	^ selectors asArray
]

{ #category : 'running' }
PhAListNames >> run [

	| kind |
	kind := self at: #kind.
	kind = 'package' ifTrue: [ ^ PhAPlatform packageOrganizer packageNames asArray ].
	kind = 'class' ifTrue: [ ^ PhAPlatform classes collect: [ :each | each name ] ].
	kind = 'selector' ifTrue: [ ^ self allSelectors ].
	^ (PhADefinitions ownerOf: arguments) ifNil: [ #(  ) ] ifNotNil: [ :owner |
		  kind = 'variable' ifTrue: [ self variablesOf: owner ] ifFalse: [ owner allSelectors asArray ] ]
]

{ #category : 'running' }
PhAListNames >> variablesOf: aBehavior [

	^ (aBehavior allSlots asArray collect: [ :each | each name ]) , aBehavior instanceSide allClassVarNames asArray
]
