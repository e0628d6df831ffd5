"
I answer why some packages need others: each superclass, trait, pool, extended class and class reference that crosses a package's border. With `incoming`, I also answer why others need them.
Messages are not followed, since the class of a receiver is not known.
"
Class {
	#name : 'PhAListDependencies',
	#superclass : 'PhAOperation',
	#instVars : [
		'links'
	],
	#category : 'PharoAgent-Bridge-Browsing',
	#package : 'PharoAgent-Bridge',
	#tag : 'Browsing'
}

{ #category : 'accessing' }
PhAListDependencies class >> operationName [

	^ 'dependencies'
]

{ #category : 'private' }
PhAListDependencies >> addLink: aKind from: aReference in: aPackageName to: aClass [

	(aClass package name = aPackageName or: [ aPackageName = self class package name ]) ifTrue: [ ^ self ].
	links add: {
			(#kind -> aKind).
			(#subject -> aReference copy).
			(#from -> aPackageName).
			(#to -> aClass package name).
			(#className -> aClass name) } asDictionary
]

{ #category : 'private' }
PhAListDependencies >> addLinksInto: aPackage [

	| classes methods |
	classes := (PhAPlatform classesIn: aPackage) asIdentitySet.
	methods := IdentitySet new.
	PhAMethodIndex for: job use: [ :index | classes do: [ :each | methods addAll: (index referencesTo: each name) ] ].
	classes do: [ :each | methods addAll: (PhADefinitions localMethodsOf: each) ].
	methods do: [ :each | (each isFromTrait or: [ each package == aPackage ]) ifFalse: [ self addLinksOfMethod: each ] ].
	PhAPlatform classes do: [ :each |
		((classes includes: each) not and: [ (self foundationsOf: each) anySatisfy: [ :pair | classes includes: pair value ] ]) ifTrue: [
			self addLinksOfClass: each ] ]
]

{ #category : 'private' }
PhAListDependencies >> addLinksOfClass: aClass [

	(self foundationsOf: aClass) do: [ :each |
		self addLink: each key from: (PhADefinitions referenceTo: aClass) in: aClass package name to: each value ]
]

{ #category : 'private' }
PhAListDependencies >> addLinksOfMethod: aMethod [

	| reference name |
	reference := PhADefinitions referenceTo: aMethod.
	name := PhADefinitions packageNameOf: aMethod.
	self addLink: #extension from: reference in: name to: aMethod methodClass instanceSide.
	(self classesNamedIn: aMethod) do: [ :each | self addLink: #reference from: reference in: name to: each ]
]

{ #category : 'private' }
PhAListDependencies >> classesNamedIn: aMethod [

	| classes |
	classes := IdentitySet new.
	aMethod withAllBlocksDo: [ :code |
		code literalsDo: [ :each |
			(each isVariableBinding and: [ each value isBehavior and: [ each key = each value name ] ]) ifTrue: [ classes add: each value ] ] ].
	^ classes
]

{ #category : 'private' }
PhAListDependencies >> foundationsOf: aClass [

	^ ((aClass isTrait or: [ aClass superclass isNil ]) ifTrue: [ #(  ) ] ifFalse: [ { (#superclass -> aClass superclass) } ])
	  , (aClass traitComposition traits asArray collect: [ :each | #trait -> each ])
	  , (aClass sharedPools asArray collect: [ :each | #pool -> each ])
]

{ #category : 'running' }
PhAListDependencies >> run [

	| packages |
	links := OrderedCollection new.
	packages := PhAPlatform packagesNamed: (self at: #names).
	packages do: [ :each |
		(PhAPlatform classesIn: each) do: [ :class | self addLinksOfClass: class ].
		(PhADefinitions methodsIn: each) do: [ :method | self addLinksOfMethod: method ] ].
	(self at: #incoming) ifTrue: [ packages do: [ :each | self addLinksInto: each ] ].
	^ links asArray select: [ :each | (self at: #names) includesAny: { each at: #from. each at: #to } ]
]
