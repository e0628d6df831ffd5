"
I answer a class with all that it inherits from and all that inherits from it. For a trait, its users take the place of subclasses.
With a selector, I also say which of them define it.
"
Class {
	#name : 'PhAListRelatives',
	#superclass : 'PhAQuery',
	#category : 'PharoAgent-Bridge-Browsing',
	#package : 'PharoAgent-Bridge',
	#tag : 'Browsing'
}

{ #category : 'accessing' }
PhAListRelatives class >> operationName [

	^ 'relatives'
]

{ #category : 'private' }
PhAListRelatives >> definesSelector: aClass [

	| owner |
	owner := (self at: #side) = 'class' ifTrue: [ aClass classSide ] ifFalse: [ aClass ].
	^ (self at: #selector) isNotNil and: [ owner includesLocalSelector: (self at: #selector) asSymbol ]
]

{ #category : 'private' }
PhAListRelatives >> describe: aClass [

	^ {
		  (#name -> aClass name).
		  (#package -> aClass package name).
		  (#superclass -> (aClass isTrait ifTrue: [ '' ] ifFalse: [ aClass superclass ifNil: [ 'nil' ] ifNotNil: [ :parent | parent name ] ])).
		  (#traits -> (aClass traitComposition traits asArray collect: [ :each | each name ])).
		  (#variables -> (aClass localSlots asArray collect: [ :each | each name ])).
		  (#defines -> (self definesSelector: aClass)) } asDictionary
]

{ #category : 'private' }
PhAListRelatives >> relativesOf: aClass [

	aClass isTrait ifTrue: [ ^ (self withUsersOf: aClass) asIdentitySet asArray ].
	^ (aClass withAllSuperclasses asArray , aClass allSubclasses asArray) reject: [ :each | each isMeta or: [ each isAnonymous or: [ each isObsolete ] ] ]
]

{ #category : 'running' }
PhAListRelatives >> run [

	| class |
	class := (PhAPlatform classNamed: (self at: #name)) ifNil: [ ^ #(  ) ].
	^ (self relativesOf: class) collect: [ :each | self describe: each ]
]

{ #category : 'private' }
PhAListRelatives >> withUsersOf: aClassOrTrait [

	aClassOrTrait isTrait ifFalse: [ ^ { aClassOrTrait } ].
	^ { aClassOrTrait } , (aClassOrTrait traitUsers asArray flatCollect: [ :each | self withUsersOf: each instanceSide ])
]
