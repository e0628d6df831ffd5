"
I find the packages, classes and methods that the keeper's references name, and read them as the definitions that it speaks. Classes go through Monticello's definitions, so they read exactly as they do with Tonel.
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

	^ { (self ofPackageNamed: aPackage name) } , ((PhAPlatform classesIn: aPackage) collect: [ :each | self ofClass: each ])
	  , ((self methodsIn: aPackage) collect: [ :each | self ofMethod: each ])
]

{ #category : 'finding' }
PhADefinitions class >> at: aReference [

	| entity |
	entity := (self entityAt: aReference) ifNil: [ ^ nil ].
	entity isCompiledMethod ifTrue: [ ^ self ofMethod: entity ].
	^ entity isBehavior ifTrue: [ self ofClass: entity ] ifFalse: [ self ofPackageNamed: entity name ]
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
		  at: #package put: (self packageNameOf: aMethod);
		  at: #protocol put: (self protocolNameOf: aMethod);
		  yourself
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

{ #category : 'encoding' }
PhADefinitions class >> methodReferenceTo: aMethod [

	| owner |
	owner := aMethod isFromTrait ifTrue: [ aMethod origin ] ifFalse: [ aMethod methodClass ].
	^ {
		  (#className -> owner instanceSide originalName).
		  (#side -> (self sideOf: owner)).
		  (#selector -> aMethod selector) } asDictionary
]

{ #category : 'finding' }
PhADefinitions class >> methodsAt: aReference [
	"Those that a package or a class defines itself, or the one method."

	| entity |
	entity := (self entityAt: aReference) ifNil: [ ^ #(  ) ].
	entity isCompiledMethod ifTrue: [ ^ { entity } ].
	^ entity isBehavior ifTrue: [ self localMethodsOf: entity ] ifFalse: [ self methodsIn: entity ]
]

{ #category : 'finding' }
PhADefinitions class >> methodsIn: aPackage [

	^ aPackage methods asArray reject: [ :each | each isFromTrait ]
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
		  at: #source put: (PhAText outward: (self sourceOf: aMethod));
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
PhADefinitions class >> protocolNameOf: aMethod [

	^ aMethod protocolName ifNil: [ Protocol unclassified ]
]

{ #category : 'encoding' }
PhADefinitions class >> referenceTo: aClassOrMethod [

	aClassOrMethod isBehavior ifTrue: [ ^ self referenceToClassNamed: aClassOrMethod name ].
	^ (self methodReferenceTo: aClassOrMethod)
		  at: #kind put: #method;
		  yourself
]

{ #category : 'encoding' }
PhADefinitions class >> referenceToClassNamed: aName [

	^ { (#kind -> #class). (#name -> aName) } asDictionary
]

{ #category : 'encoding' }
PhADefinitions class >> sideOf: aBehavior [

	^ aBehavior isClassSide ifTrue: [ #class ] ifFalse: [ #instance ]
]

{ #category : 'encoding' }
PhADefinitions class >> sortedByName: someMethods [
	"Associations of a name, such as Cart>>total, and its method."

	^ (someMethods collect: [ :each | each methodClass name , '>>' , each selector -> each ]) sort: [ :a :b | a key <= b key ]
]

{ #category : 'encoding' }
PhADefinitions class >> sourceOf: aMethod [
	"Condensing an image's sources can lose that of an FFI method, which Pharo cannot decompile either."

	^ aMethod sourceCode ifNil: [
		  String streamContents: [ :stream |
			  (1 to: aMethod selector keywords size) do: [ :index |
				  stream << (aMethod selector keywords at: index).
				  aMethod numArgs > 0 ifTrue: [ stream << ' arg' << index printString ] ]
				  separatedBy: [ stream space ].
			  stream cr; tab; << 'self error: ''The image has lost the source of this method''' ] ]
]

{ #category : 'finding' }
PhADefinitions class >> writtenAs: aMethod [
	"The trait's method that this is a copy of, or else itself. Pharo's `originMethod` loses an alias that came through another trait."

	| source |
	aMethod isFromTrait ifFalse: [ ^ aMethod ].
	source := aMethod methodClass traitComposition compiledMethodAt: aMethod selector ifAbsent: [ nil ].
	^ source ifNil: [ aMethod ] ifNotNil: [ self writtenAs: source ]
]

{ #category : 'encoding' }
PhADefinitions class >> writtenReferenceTo: aMethod [
	"Names a method as its file does, with the alias that it has here."

	| written reference |
	written := self writtenAs: aMethod.
	reference := self methodReferenceTo: written.
	written selector = aMethod selector ifFalse: [ reference at: #alias put: aMethod selector ].
	^ reference
]
