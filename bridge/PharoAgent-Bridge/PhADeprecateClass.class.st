"
I deprecate a class in a Pharo that has no refactoring for it, as from the release of 13. The class stays as an empty subclass of its replacement, which takes over its subclasses, its references and its extension methods.
"
Class {
	#name : 'PhADeprecateClass',
	#superclass : 'PhARefactoringOperation',
	#category : 'PharoAgent-Bridge-Refactoring',
	#package : 'PharoAgent-Bridge',
	#tag : 'Refactoring'
}

{ #category : 'testing' }
PhADeprecateClass class >> isNeeded [

	^ ((self engineNamed: #DeprecateClass) respondsTo: #model:deprecate:in:) not
]

{ #category : 'steps' }
PhADeprecateClass >> handOver: aMethod [

	^ (self stepFor: aMethod source: (self sourceUsingReplacement: aMethod))
		  at: #className put: self replacement name;
		  at: #protocol put: aMethod protocolName;
		  yourself
]

{ #category : 'steps' }
PhADeprecateClass >> mark [

	^ {
		  (#step -> #method).
		  (#className -> self owner name).
		  (#side -> #class).
		  (#selector -> #isDeprecated).
		  (#protocol -> #testing).
		  (#source -> ('isDeprecated<n><t>"Use <1s> instead."<n><n><t>^ true' expandMacrosWith: self replacement name) withUnixLineEndings) } asDictionary
]

{ #category : 'steps' }
PhADeprecateClass >> reparent: aClass [

	^ { (#step -> #classFields). (#className -> aClass name). (#fields -> (Dictionary with: #superclass -> self replacement name)) } asDictionary
]

{ #category : 'accessing' }
PhADeprecateClass >> replacement [

	^ (PhAPlatform classNamed: (self at: #to)) ifNil: [ self refuse: 'There is no class ' , (self at: #to) ]
]

{ #category : 'private' }
PhADeprecateClass >> sourceUsingReplacement: aMethod [

	| rewriter |
	rewriter := self rewriter replace: self owner name with: self replacement name; yourself.
	^ (rewriter executeTree: (self parse: aMethod sourceCode)) ifTrue: [ rewriter tree newSource ] ifFalse: [ aMethod sourceCode ]
]

{ #category : 'running' }
PhADeprecateClass >> steps [

	| own |
	(self owner isTrait or: [ self replacement isTrait ]) ifTrue: [ self refuse: 'A trait cannot be deprecated so, or replace a class' ].
	(self replacement includesBehavior: self owner) ifTrue: [ self refuse: 'The replacement cannot be ' , self owner name , ' or one of its subclasses' ].
	own := PhADefinitions localMethodsOf: self owner.
	^ ((self owner subclasses asArray copyWith: self owner) collect: [ :each | self reparent: each ])
	  , (own collect: [ :each | self removalOf: each ])
	  , (own select: [ :each | each isExtension ] thenCollect: [ :each | self handOver: each ])
	  , (self users collect: [ :each | self stepFor: each source: (self sourceUsingReplacement: each) ])
	  , { self mark }
]

{ #category : 'private' }
PhADeprecateClass >> users [

	^ self methodsInScope select: [ :each |
		  each methodClass instanceSide ~~ self owner and: [ each hasLiteral: self owner binding ] ]
]
