"
I find the sends that fail, or reach another method, once a method has moved within its hierarchy. My subclasses leave out what the engine reports.
"
Class {
	#name : 'PhAHierarchyCheck',
	#superclass : 'Object',
	#instVars : [
		'method'
	],
	#category : 'PharoAgent-Bridge-Refactoring',
	#package : 'PharoAgent-Bridge',
	#tag : 'Refactoring'
}

{ #category : 'instance creation' }
PhAHierarchyCheck class >> of: aMethod [

	^ self new setMethod: aMethod
]

{ #category : 'private' }
PhAHierarchyCheck >> is: aNode named: aName [

	^ aNode isVariable and: [ aNode name = aName ]
]

{ #category : 'private' }
PhAHierarchyCheck >> isConcrete: aBehavior [
	"Few abstract classes say so. One that has subclasses, and that no method names, is taken for one too."

	| class |
	class := aBehavior instanceSide.
	(class isAbstract or: [ class methods anySatisfy: [ :each | each isAbstract ] ]) ifTrue: [ ^ false ].
	^ class subclasses isEmpty or: [ class isReferenced ]
]

{ #category : 'private' }
PhAHierarchyCheck >> list: someNames [

	| names |
	names := someNames asSet asArray sorted.
	names size <= 5 ifTrue: [ ^ ', ' join: names ].
	^ (', ' join: (names first: 4)) , ' and ' , (names size - 4) printString , ' more'
]

{ #category : 'private' }
PhAHierarchyCheck >> nameOf: aMethod [

	^ aMethod methodClass name , '>>' , aMethod selector
]

{ #category : 'accessing' }
PhAHierarchyCheck >> owner [

	^ method methodClass
]

{ #category : 'private' }
PhAHierarchyCheck >> receiverOf: aSend in: aBehavior [
	"The class that looks a send up while self is an instance of aBehavior, or nil where the code does not tell."

	| node |
	node := aSend receiver.
	(self is: node named: 'self') ifTrue: [ ^ aBehavior ].
	(node isMessage and: [ self is: node receiver named: 'self' ]) ifFalse: [ ^ nil ].
	aBehavior isMeta ifFalse: [ ^ node selector = #class ifTrue: [ aBehavior classSide ] ].
	^ (#( #new #new: #basicNew #basicNew: ) includes: node selector) ifTrue: [ aBehavior instanceSide ]
]

{ #category : 'private' }
PhAHierarchyCheck >> sendsIn: aMethod [

	^ aMethod parseTree sendNodes asArray
]

{ #category : 'initialization' }
PhAHierarchyCheck >> setMethod: aMethod [

	method := aMethod
]

{ #category : 'checking' }
PhAHierarchyCheck >> warnings [

	^ self subclassResponsibility
]
