"
I work out a refactoring with Pharo's engine, and change nothing. I answer its steps and its warnings, or why Pharo refuses it.

The engine sees only the packages in `scope`, or all of them where that is nil.
"
Class {
	#name : 'PhARefactoringOperation',
	#superclass : 'PhAOperation',
	#instVars : [
		'warnings'
	],
	#category : 'PharoAgent-Bridge-Refactoring',
	#package : 'PharoAgent-Bridge',
	#tag : 'Refactoring'
}

{ #category : 'accessing' }
PhARefactoringOperation class >> engineNamed: aName [

	| names |
	names := { (self laterNames at: aName asSymbol ifAbsent: [ aName ]). aName }.
	^ PhAPlatform firstOf: (names flatCollect: [ :name |
			   #( 'Re{1}Refactoring' 'RB{1}Refactoring' 'Re{1}Transformation' 'RB{1}Transformation' ) collect: [ :each | (each format: { name }) asSymbol ] ])
]

{ #category : 'testing' }
PhARefactoringOperation class >> isAvailable [

	^ (self engineNamed: #RenameClass) isNotNil
]

{ #category : 'accessing' }
PhARefactoringOperation class >> laterNames [
	"What Pharo 14 calls some engines."

	^ {
		  (#InlineAllSenders -> #InlineIntoLocalSenders).
		  (#PullUpClassVariable -> #PullUpSharedVariable).
		  (#PushDownClassVariable -> #PushDownSharedVariable) } asDictionary
]

{ #category : 'accessing' }
PhARefactoringOperation class >> warningLimit [
	"The engine asks some questions again for as long as it dislikes the answer."

	^ 20
]

{ #category : 'running' }
PhARefactoringOperation >> collectingWarnings: aBlock [

	^ aBlock on: PhAPlatform dialogRequests , (PhAPlatform refactoringClass: #RBRefactoringWarning) do: [ :warning |
		  warnings size >= self class warningLimit ifTrue: [ self refuse: warnings last ].
		  (PhAPlatform isNotice: warning) ifFalse: [ warnings add: (PhAFailure messageOf: warning) ].
		  warning resume: true ]
]

{ #category : 'accessing' }
PhARefactoringOperation >> destination [

	^ PhADefinitions ownerOf: (self at: #destination)
]

{ #category : 'accessing' }
PhARefactoringOperation >> engine: aName [

	^ (self class engineNamed: aName) ifNil: [ self refuse: 'This Pharo has no ' , aName , ' refactoring. Make the change with edit' ]
]

{ #category : 'accessing' }
PhARefactoringOperation >> environment [

	| all |
	all := (PhAPlatform refactoringClass: #RBBrowserEnvironment) new.
	^ (self at: #scope) ifNil: [ all ] ifNotNil: [ :names | all forPackages: (PhAPlatform packagesNamed: names) ]
]

{ #category : 'accessing' }
PhARefactoringOperation >> method [

	^ self owner >> self selector
]

{ #category : 'accessing' }
PhARefactoringOperation >> methodsInScope [

	| packages |
	packages := (self at: #scope)
		            ifNil: [ PhAPlatform packageOrganizer packages asArray copyWithout: self class package ]
		            ifNotNil: [ :names | PhAPlatform packagesNamed: names ].
	^ packages flatCollect: [ :each | PhADefinitions methodsIn: each ]
]

{ #category : 'accessing' }
PhARefactoringOperation >> model [

	^ (PhAPlatform refactoringClass: #RBNamespace) onEnvironment: self environment
]

{ #category : 'accessing' }
PhARefactoringOperation >> modelWith: aClass [
	"The model knows no class beyond its environment."

	| extra |
	aClass ifNil: [ ^ self model ].
	extra := (PhAPlatform refactoringClass: #RBBrowserEnvironment) new forClasses: { aClass }.
	^ (PhAPlatform refactoringClass: #RBNamespace) onEnvironment: self environment | extra
]

{ #category : 'accessing' }
PhARefactoringOperation >> owner [

	^ PhADefinitions ownerOf: arguments
]

{ #category : 'accessing' }
PhARefactoringOperation >> parse: aString [

	^ Smalltalk compiler parserClass parseMethod: aString
]

{ #category : 'running' }
PhARefactoringOperation >> refuse: aString [

	^ (PhAPlatform refactoringClass: #RBRefactoringError) signal: aString
]

{ #category : 'running' }
PhARefactoringOperation >> removalOf: aMethod [

	^ (PhADefinitions methodReferenceTo: aMethod)
		  at: #step put: #removeMethod;
		  yourself
]

{ #category : 'accessing' }
PhARefactoringOperation >> rewriter [

	^ (PhAPlatform firstOf: #( #OCParseTreeRewriter #ASTParseTreeRewriter #RBParseTreeRewriter )) new
]

{ #category : 'running' }
PhARefactoringOperation >> run [

	warnings := OrderedCollection new.
	^ [ self collectingWarnings: [ { (#steps -> self steps). (#warnings -> warnings asSet asArray) } asDictionary ] ]
		  on: (PhAPlatform refactoringClass: #RBRefactoringError)
		  do: [ :error | Dictionary with: #refusal -> (PhAFailure messageOf: error) ]
]

{ #category : 'accessing' }
PhARefactoringOperation >> selector [

	^ (self at: #selector) asSymbol
]

{ #category : 'running' }
PhARefactoringOperation >> stepFor: aMethod source: aString [

	^ (PhADefinitions methodReferenceTo: aMethod)
		  at: #step put: #method;
		  at: #source put: (PhAText outward: aString);
		  yourself
]

{ #category : 'running' }
PhARefactoringOperation >> steps [

	^ self subclassResponsibility
]

{ #category : 'running' }
PhARefactoringOperation >> stepsBy: anOperationClass [

	^ (anOperationClass job: job arguments: arguments) stepsWarningIn: warnings
]

{ #category : 'running' }
PhARefactoringOperation >> stepsOf: aRefactoring [

	[ aRefactoring generateChanges ] on: Error do: [ :error |
		(error isKindOf: (PhAPlatform refactoringClass: #RBRefactoringError)) ifTrue: [ error pass ].
		self refuse: 'Its engine fails here (' , (PhAText limit: error description to: 120) , '). Make the change with edit' ].
	^ PhAChangeTranslator stepsOf: aRefactoring changes
]

{ #category : 'running' }
PhARefactoringOperation >> stepsWarningIn: aCollection [

	warnings := aCollection.
	^ self steps
]

{ #category : 'checking' }
PhARefactoringOperation >> warnOfCompositionOf: aBehavior [

	((aBehavior traitCompositionString substrings: ' {}().#->') includes: self selector asString) ifTrue: [
		warnings add: 'The trait composition of ' , aBehavior name , ' names ' , self selector printString , ', and stays as it is.' ]
]
