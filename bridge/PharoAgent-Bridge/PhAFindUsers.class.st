"
I answer the methods that have a pragma, or that use the variable which a name means in one class. I answer nil where that class knows no such variable.
"
Class {
	#name : 'PhAFindUsers',
	#superclass : 'PhAOperation',
	#category : 'PharoAgent-Bridge-Browsing',
	#package : 'PharoAgent-Bridge',
	#tag : 'Browsing'
}

{ #category : 'accessing' }
PhAFindUsers class >> operationName [

	^ 'users'
]

{ #category : 'private' }
PhAFindUsers >> holdersOf: aSelector [

	^ (Pragma allNamed: aSelector) collect: [ :each | each method ]
]

{ #category : 'running' }
PhAFindUsers >> run [

	| methods |
	methods := ((self at: #pragma) ifNil: [ self usersOfVariable ] ifNotNil: [ :selector | self holdersOf: selector asSymbol ]) ifNil: [ ^ nil ].
	^ methods asIdentitySet asArray
		  reject: [ :each | each isFromTrait or: [ (PhADefinitions packageNameOf: each) = self class package name ] ]
		  thenCollect: [ :each | PhADefinitions ofMethod: each ]
]

{ #category : 'private' }
PhAFindUsers >> usersOfVariable [

	| owner name variable |
	owner := (PhADefinitions ownerOf: arguments) ifNil: [ ^ nil ].
	name := (self at: #variable) asSymbol.
	variable := ((owner lookupVar: name) ifNil: [ owner classSide lookupVar: name ]) ifNil: [ ^ nil ].
	^ variable usingMethods asArray collect: [ :each | each isFromTrait ifTrue: [ each originMethod ] ifFalse: [ each ] ]
]
