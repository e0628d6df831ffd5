"
I turn the change objects of Pharo's refactoring engine into plain steps, without performing them. The keeper's side makes a change set of those, so a refactoring is previewed, journalled and undone like any edit.

I go by a change's class name without its prefix, which differs between Pharo versions.
"
Class {
	#name : 'PhAChangeTranslator',
	#superclass : 'Object',
	#instVars : [
		'steps'
	],
	#category : 'PharoAgent-Bridge-Refactoring',
	#package : 'PharoAgent-Bridge',
	#tag : 'Refactoring'
}

{ #category : 'translating' }
PhAChangeTranslator class >> stepsOf: aChange [

	^ self new translate: aChange; steps
]

{ #category : 'accessing' }
PhAChangeTranslator class >> translations [

	^ {
		  ('CompositeRefactoryChange' -> #translateParts:).
		  ('CompositeChange' -> #translateParts:).
		  ('AddMethodChange' -> #addMethod:).
		  ('MethodProtocolChange' -> #addMethod:).
		  ('RemoveMethodChange' -> #removeMethod:).
		  ('AddClassChange' -> #addClass:).
		  ('RemoveClassChange' -> #removeClass:).
		  ('RenameClassChange' -> #renameClass:).
		  ('CommentChange' -> #comment:).
		  ('ClassRepackagingChange' -> #repackage:).
		  ('AddInstanceVariableChange' -> #addVariable:).
		  ('AddClassVariableChange' -> #addVariable:).
		  ('AddPoolVariableChange' -> #addVariable:).
		  ('RemoveInstanceVariableChange' -> #removeVariable:).
		  ('RemoveClassVariableChange' -> #removeVariable:).
		  ('RemovePoolVariableChange' -> #removeVariable:).
		  ('RenameInstanceVariableChange' -> #renameVariable:).
		  ('RenameClassVariableChange' -> #renameVariable:).
		  ('RenamePackageChange' -> #renamePackage:).
		  ('AddProtocolChange' -> #ignore:).
		  ('RemoveProtocolChange' -> #ignore:) } asDictionary
]

{ #category : 'private' }
PhAChangeTranslator >> add: aKind in: aChange with: someAssociations [

	steps add: ({
			 (#step -> aKind).
			 (#className -> (aChange changeClassName copyUpTo: Character space)).
			 (#side -> (aChange isMeta == true ifTrue: [ #class ] ifFalse: [ #instance ])) } , someAssociations) asDictionary
]

{ #category : 'classes' }
PhAChangeTranslator >> addClass: aChange [

	self add: #class in: aChange with: {
			(#superclass -> (aChange superclassName ifNil: [ 'nil' ])).
			(#instVars -> aChange instanceVariableNames asArray).
			(#classVars -> aChange classVariableNames asArray).
			(#package -> (aChange package ifNotNil: [ :package | package isString ifTrue: [ package ] ifFalse: [ package name ] ])).
			(#tag -> aChange tag) }
]

{ #category : 'methods' }
PhAChangeTranslator >> addMethod: aChange [

	| protocol |
	protocol := aChange protocols ifNotNil: [ :all | all isString ifTrue: [ all ] ifFalse: [ all ifEmpty: [ nil ] ifNotEmpty: [ all first ] ] ].
	self add: #method in: aChange with: {
			(#selector -> aChange selector).
			(#source -> (PhAText outward: aChange source)).
			(#protocol -> (protocol ifNotNil: [ protocol isString ifTrue: [ protocol ] ifFalse: [ protocol name ] ])) }
]

{ #category : 'variables' }
PhAChangeTranslator >> addVariable: aChange [

	self add: #addVariable in: aChange with: { (#list -> (self listOf: aChange)). (#name -> aChange variable) }
]

{ #category : 'classes' }
PhAChangeTranslator >> comment: aChange [

	self add: #classFields in: aChange with: { (#fields -> (Dictionary with: #comment -> (PhAText outward: aChange comment))) }
]

{ #category : 'translating' }
PhAChangeTranslator >> ignore: aChange [
	"Tonel has no empty protocols."
]

{ #category : 'initialization' }
PhAChangeTranslator >> initialize [

	super initialize.
	steps := OrderedCollection new
]

{ #category : 'variables' }
PhAChangeTranslator >> listOf: aChange [

	(aChange class name includesSubstring: 'Pool') ifTrue: [ ^ #pools ].
	(aChange class name includesSubstring: 'ClassVariable') ifTrue: [ ^ #classVars ].
	^ aChange isMeta == true ifTrue: [ #classInstVars ] ifFalse: [ #instVars ]
]

{ #category : 'classes' }
PhAChangeTranslator >> removeClass: aChange [

	self add: #removeClass in: aChange with: #(  )
]

{ #category : 'methods' }
PhAChangeTranslator >> removeMethod: aChange [

	self add: #removeMethod in: aChange with: { (#selector -> aChange selector) }
]

{ #category : 'variables' }
PhAChangeTranslator >> removeVariable: aChange [

	self add: #removeVariable in: aChange with: { (#list -> (self listOf: aChange)). (#name -> aChange variable) }
]

{ #category : 'classes' }
PhAChangeTranslator >> renameClass: aChange [
	"Its parts still use the old name, so they come first."

	| class |
	self translateParts: aChange.
	class := PhAPlatform classNamed: aChange oldName.
	steps add: {
			(#step -> #renameClass).
			(#className -> aChange oldName).
			(#to -> aChange newName).
			(#dependents -> ((class isTrait ifTrue: [ class traitUsers ] ifFalse: [ class subclasses ]) asArray collect: [ :each | each instanceSide name ])) } asDictionary
]

{ #category : 'classes' }
PhAChangeTranslator >> renamePackage: aChange [

	steps add: {
			(#step -> #renamePackage).
			(#name -> (aChange instVarNamed: #oldName)).
			(#to -> (aChange instVarNamed: #newName)) } asDictionary
]

{ #category : 'variables' }
PhAChangeTranslator >> renameVariable: aChange [

	self add: #renameVariable in: aChange with: { (#list -> (self listOf: aChange)). (#name -> aChange oldName). (#to -> aChange newName) }.
	self translateParts: aChange
]

{ #category : 'classes' }
PhAChangeTranslator >> repackage: aChange [

	self add: #classFields in: aChange with: { (#fields -> {
			  (#package -> aChange packageName).
			  (#tag -> (aChange tagName ifNil: [ '' ])) } asDictionary) }
]

{ #category : 'accessing' }
PhAChangeTranslator >> steps [

	^ steps asArray
]

{ #category : 'translating' }
PhAChangeTranslator >> translate: aChange [

	| selector |
	selector := self class translations
		            at: (aChange class name allButFirst: 2) asString
		            ifAbsent: [ self error: 'pharo-agent cannot make a change set of a ' , aChange class name ].
	self perform: selector with: aChange
]

{ #category : 'translating' }
PhAChangeTranslator >> translateParts: aChange [

	aChange changes do: [ :each | self translate: each ]
]
