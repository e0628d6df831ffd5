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
PhAInstaller class >> installClass: aDefinition [

	| definition |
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
	PhAPlatform load: definition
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
