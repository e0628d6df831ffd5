"
I translate between the image's packages, classes and methods and the definitions that the keeper speaks. Classes go through Monticello's definitions, so they read and load exactly as they do with Tonel.
"
Class {
	#name : 'PhADefinitions',
	#superclass : 'Object',
	#category : 'PharoAgent-Bridge-Code',
	#package : 'PharoAgent-Bridge',
	#tag : 'Code'
}

{ #category : 'encoding' }
PhADefinitions class >> allIn: aPackage [

	^ { (self ofPackageNamed: aPackage name) } , (aPackage definedClasses asArray collect: [ :each | self ofClass: each ])
	  , ((self methodsIn: aPackage) collect: [ :each | self ofMethod: each ])
]

{ #category : 'finding' }
PhADefinitions class >> at: aReference [

	| entity |
	entity := (self entityAt: aReference) ifNil: [ ^ nil ].
	entity isCompiledMethod ifTrue: [ ^ self ofMethod: entity ].
	^ entity isBehavior ifTrue: [ self ofClass: entity ] ifFalse: [ self ofPackageNamed: entity name ]
]

{ #category : 'installing' }
PhADefinitions class >> compilerFor: aDefinition in: aBehavior [

	^ aBehavior compiler
		  source: (PhAText inward: (aDefinition at: #source));
		  protocol: (aDefinition at: #protocol) asSymbol;
		  permitUndeclared: true;
		  yourself
]

{ #category : 'encoding' }
PhADefinitions class >> composition: aString [

	^ aString = '{}' ifTrue: [ '' ] ifFalse: [ aString ]
]

{ #category : 'installing' }
PhADefinitions class >> describeNotice: aNotice [

	^ {
		  (#message -> aNotice messageText asString).
		  (#position -> aNotice position).
		  (#undeclared -> (aNotice isUndeclaredNotice ifTrue: [ aNotice node name ])) } asDictionary
]

{ #category : 'finding' }
PhADefinitions class >> entityAt: aReference [
	"The package, class or method that a definition or a reference names, or nil."

	| kind |
	kind := aReference at: #kind.
	kind = 'method' ifTrue: [ ^ self methodAt: aReference ].
	kind = 'class' ifTrue: [ ^ PhAPlatform classNamed: (aReference at: #name) ].
	^ PhAPlatform packageNamed: (aReference at: #name)
]

{ #category : 'encoding' }
PhADefinitions class >> entryFor: aMethod [
	"A method's definition without its source."

	^ (self referenceTo: aMethod)
		  at: #kind put: #method;
		  at: #package put: (self packageNameOf: aMethod);
		  at: #protocol put: (aMethod protocolName ifNil: [ Protocol unclassified ]);
		  yourself
]

{ #category : 'installing' }
PhADefinitions class >> installClass: aDefinition [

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

{ #category : 'finding' }
PhADefinitions class >> localMethodsOf: aClass [

	^ (self localMethodsOn: aClass classSide) , (self localMethodsOn: aClass)
]

{ #category : 'finding' }
PhADefinitions class >> localMethodsOn: aBehavior [

	^ aBehavior methods asArray reject: [ :each | each isFromTrait ]
]

{ #category : 'finding' }
PhADefinitions class >> methodAt: aReference [

	| method |
	method := (self ownerOf: aReference) ifNotNil: [ :owner |
		          owner compiledMethodAt: (aReference at: #selector) asSymbol ifAbsent: [ nil ] ].
	^ (method isNil or: [ method isFromTrait ]) ifFalse: [ method ]
]

{ #category : 'finding' }
PhADefinitions class >> methodsIn: aPackage [

	^ aPackage methods asArray reject: [ :each | each isFromTrait ]
]

{ #category : 'installing' }
PhADefinitions class >> monticelloClassFor: aDefinition [

	^ (MCClassDefinition named: (aDefinition at: #name) asSymbol)
		  superclassName: (aDefinition at: #superclass);
		  type: (aDefinition at: #type) asSymbol;
		  classVarNames: (aDefinition at: #classVars);
		  poolDictionaryNames: (aDefinition at: #pools);
		  yourself
]

{ #category : 'encoding' }
PhADefinitions class >> ofClass: aClass [

	| definition |
	definition := aClass asClassDefinition.
	^ {
		  (#kind -> #class).
		  (#name -> aClass originalName).
		  (#package -> definition packageName).
		  (#tag -> (definition tagName ifNil: [ '' ])).
		  (#isTrait -> aClass isTrait).
		  (#superclass -> (aClass isTrait ifTrue: [ '' ] ifFalse: [ definition superclassName ])).
		  (#type -> (aClass isTrait ifTrue: [ #normal ] ifFalse: [ definition type ])).
		  (#traits -> (self composition: definition traitCompositionString)).
		  (#classTraits -> (self composition: definition classTraitCompositionString)).
		  (#instVars -> definition instVarNames asArray).
		  (#classVars -> definition classVarNames asArray).
		  (#pools -> definition poolDictionaries asArray).
		  (#classInstVars -> definition classInstVarNames asArray).
		  (#comment -> (PhAText outward: definition comment)) } asDictionary
]

{ #category : 'encoding' }
PhADefinitions class >> ofMethod: aMethod [

	^ (self entryFor: aMethod)
		  at: #source put: (PhAText outward: aMethod sourceCode);
		  yourself
]

{ #category : 'encoding' }
PhADefinitions class >> ofPackageNamed: aName [

	^ { (#kind -> #package). (#name -> aName) } asDictionary
]

{ #category : 'finding' }
PhADefinitions class >> ownerOf: aReference [

	^ (PhAPlatform classNamed: (aReference at: #className)) ifNotNil: [ :class |
		  (aReference at: #side) = 'class' ifTrue: [ class classSide ] ifFalse: [ class ] ]
]

{ #category : 'encoding' }
PhADefinitions class >> packageNameOf: aMethod [

	^ aMethod package ifNil: [ '' ] ifNotNil: [ :package | package name ]
]

{ #category : 'encoding' }
PhADefinitions class >> referenceTo: aMethod [

	| owner |
	owner := aMethod isFromTrait ifTrue: [ aMethod origin ] ifFalse: [ aMethod methodClass ].
	^ {
		  (#className -> owner instanceSide originalName).
		  (#side -> (self sideOf: owner)).
		  (#selector -> aMethod selector) } asDictionary
]

{ #category : 'encoding' }
PhADefinitions class >> sideOf: aBehavior [

	^ aBehavior isClassSide ifTrue: [ #class ] ifFalse: [ #instance ]
]
