"
I put the keeper's definitions into the image. A class goes through Monticello's definition, so it loads exactly as it does from Tonel.
"
Class {
	#name : 'PhAInstaller',
	#superclass : 'Object',
	#category : 'PharoAgent-Bridge-Code',
	#package : 'PharoAgent-Bridge',
	#tag : 'Code'
}

{ #category : 'installing' }
PhAInstaller class >> compilerFor: aDefinition in: aBehavior [

	^ aBehavior compiler
		  source: (PhAText inward: (aDefinition at: #source));
		  protocol: (aDefinition at: #protocol) asSymbol;
		  permitUndeclared: true;
		  yourself
]

{ #category : 'installing' }
PhAInstaller class >> install: aCompiler at: aReference [

	(PhADefinitions methodAt: aReference) ifNotNil: [ :old | self retire: old ].
	PhAPlatform stamp: aCompiler.
	aCompiler install.
	self updateAliasesAt: aReference
]

{ #category : 'installing' }
PhAInstaller class >> installClass: aDefinition [

	| definition slots home |
	definition := (aDefinition at: #isTrait)
		              ifTrue: [ MCTraitDefinition named: (aDefinition at: #name) asSymbol ]
		              ifFalse: [ self monticelloClassFor: aDefinition ].
	(aDefinition at: #traits) ifNotEmpty: [ :text | definition traitComposition: text ].
	(aDefinition at: #classTraits) ifNotEmpty: [ :text | definition classTraitComposition: text ].
	(aDefinition at: #tag) ifNotEmpty: [ :text | definition tagName: text ].
	definition
		packageName: (aDefinition at: #package);
		instVarNames: (aDefinition at: #instVars);
		classInstVarNames: (aDefinition at: #classInstVars);
		comment: (PhAText inward: (aDefinition at: #comment)).
	slots := self traitSlotsAt: aDefinition.
	home := (PhADefinitions entityAt: aDefinition) ifNotNil: [ :class | class package ].
	PhAPlatform load: definition.
	home ifNotNil: [ PhAPlatform dropStraysFrom: home ].
	slots = (self traitSlotsAt: aDefinition) ifFalse: [ self updateUsersOf: (PhADefinitions entityAt: aDefinition) ]
]

{ #category : 'installing' }
PhAInstaller class >> monticelloClassFor: aDefinition [

	^ (MCClassDefinition named: (aDefinition at: #name) asSymbol)
		  superclassName: (aDefinition at: #superclass);
		  type: (aDefinition at: #type) asSymbol;
		  classVarNames: (aDefinition at: #classVars);
		  poolDictionaryNames: (aDefinition at: #pools);
		  yourself
]

{ #category : 'removing' }
PhAInstaller class >> remove: aReference [

	((PhADefinitions entityAt: aReference) ifNil: [ ^ self ]) removeFromSystem.
	(aReference at: #kind) = 'method' ifTrue: [ self updateAliasesAt: aReference ]
]

{ #category : 'installing' }
PhAInstaller class >> retire: aMethod [
	"Pharo maps a method that is replaced to its source, for frames that still run it. That can fail where it names a class that has gone, and would then fail the change. Pharo tries only once."

	(aMethod respondsTo: #saveBcToASTCacheWithAST:) ifFalse: [ ^ self ].
	[ aMethod saveBcToASTCacheWithAST: aMethod ast ] on: Error do: [ :error | error return ]
]

{ #category : 'installing' }
PhAInstaller class >> traitSlotsAt: aDefinition [

	| trait |
	(aDefinition at: #isTrait) ifFalse: [ ^ nil ].
	trait := (PhADefinitions entityAt: aDefinition) ifNil: [ ^ nil ].
	^ { trait. trait classSide } collect: [ :side | side slots asArray collect: [ :each | each definitionString ] ]
]

{ #category : 'installing' }
PhAInstaller class >> updateAliasesAt: aReference [

	self updateAliasesOf: (aReference at: #selector) asSymbol in: (PhADefinitions ownerOf: aReference)
]

{ #category : 'installing' }
PhAInstaller class >> updateAliasesOf: aSelector in: aBehavior [
	"Pharo leaves an alias as it was in a user that overrides the method, though that is what aliases are for."

	aBehavior isTrait ifFalse: [ ^ self ].
	aBehavior traitUsers asArray do: [ :user |
		| aliases |
		aliases := user traitComposition reverseAlias: aSelector.
		(aliases isNotEmpty and: [ user includesLocalSelector: aSelector ]) ifTrue: [ user rebuildMethodDictionary ].
		(aliases asSet copyWith: aSelector) do: [ :each | self updateAliasesOf: each in: user ] ]
]

{ #category : 'installing' }
PhAInstaller class >> updateUsersOf: aClassOrTrait [
	"Pharo changes a trait's set of users while it rebuilds them, and so leaves some with the old variables. Its builder does nothing to those that are up to date."

	aClassOrTrait isTrait ifFalse: [ ^ self ].
	(aClassOrTrait traitUsers asArray reject: [ :each | each isClassSide or: [ each isObsolete ] ]) do: [ :user |
		user classInstaller update: user to: [ :builder |  ].
		self updateUsersOf: user ]
]
