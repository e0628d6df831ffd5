"
I apply a list of steps to the image, all or nothing. A step installs or removes one definition, and the keeper has put them in an order that works.

Removals come last and are checked first, because the instances of a removed class cannot be brought back. When strict, I refuse an undeclared variable; otherwise I accept it with a warning, as Pharo's loader does.
"
Class {
	#name : 'PhATransaction',
	#superclass : 'Object',
	#instVars : [
		'isStrict',
		'undoBlocks',
		'savedValues',
		'problems',
		'warnings',
		'stepIndex'
	],
	#category : 'PharoAgent-Bridge-Code',
	#package : 'PharoAgent-Bridge',
	#tag : 'Code'
}

{ #category : 'instance creation' }
PhATransaction class >> strict: aBoolean [

	^ self new setStrict: aBoolean
]

{ #category : 'applying' }
PhATransaction >> apply: steps eachDoing: aBlock [

	| isDone |
	isDone := false.
	[
	PhAPlatform sources deferFlushDuring: [ self installAll: steps eachDoing: aBlock ].
	problems ifEmpty: [ self checkRemovalsIn: steps ].
	problems ifEmpty: [ self each: #remove in: steps do: [ :each | PhAInstaller remove: each ] ].
	isDone := problems isEmpty ] ensure: [
		isDone ifFalse: [ self rollBack ].
		savedValues restore ]
]

{ #category : 'installing' }
PhATransaction >> checkClass: aDefinition [

	| name |
	name := aDefinition at: #name.
	((PhAPlatform has: name asSymbol) and: [ (PhAPlatform classNamed: name) isNil ]) ifTrue: [
		self error: name , ' is already the name of another global' ].
	(aDefinition at: #pools) do: [ :each | self require: each as: 'pool' ].
	(#( '' 'nil' ) includes: (aDefinition at: #superclass)) ifFalse: [
		self require: (aDefinition at: #superclass) as: 'superclass' ]
]

{ #category : 'removing' }
PhATransaction >> checkRemovalsIn: steps [

	| leaving |
	leaving := IdentitySet new.
	self each: #remove in: steps do: [ :each | (PhADefinitions entityAt: each) ifNotNil: [ :entity | leaving add: entity ] ].
	self each: #remove in: steps do: [ :each |
		((self dependentsOf: each) reject: [ :dependent | leaving includes: dependent ]) ifNotEmpty: [ :staying |
			self error: (each at: #name) , ' is still needed by ' , (', ' join: (staying collect: [ :dependent | dependent name ])) ] ]
]

{ #category : 'removing' }
PhATransaction >> dependentsOf: aReference [

	| entity |
	(aReference at: #kind) = 'method' ifTrue: [ ^ #(  ) ].
	entity := (PhADefinitions entityAt: aReference) ifNil: [ ^ #(  ) ].
	entity isBehavior ifFalse: [ ^ (PhAPlatform classesIn: entity) , entity extensionMethods asArray ].
	^ entity isTrait ifTrue: [ entity traitUsers asArray ] ifFalse: [ entity subclasses asArray ]
]

{ #category : 'applying' }
PhATransaction >> describe: anError [
	"Pharo compiles a class's traits from their text, and its message leaves out the name that it misses."

	| notice |
	notice := (anError respondsTo: #notice) ifTrue: [ anError notice ].
	^ Dictionary with: #message -> ((notice isNotNil and: [ notice isUndeclaredNotice ])
			   ifTrue: [ notice node name , ' is not in the image' ]
			   ifFalse: [ PhAFailure explain: anError ])
]

{ #category : 'applying' }
PhATransaction >> each: anAction in: steps do: aBlock [

	steps withIndexDo: [ :step :index |
		stepIndex := index.
		step at: anAction ifPresent: [ :definition |
			[ aBlock value: definition ] on: Error do: [ :error |
				self refuse: (self describe: error) ] ] ]
]

{ #category : 'installing' }
PhATransaction >> ensurePackageNamed: aName [

	| package |
	(PhAPlatform packageNamed: aName) ifNotNil: [ ^ self ].
	package := PhAPlatform packageOrganizer ensurePackage: aName asSymbol.
	package name = aName ifFalse: [ self error: 'The package ' , package name , ' differs from ' , aName , ' only in case' ].
	undoBlocks add: [ package removeFromSystem ]
]

{ #category : 'installing' }
PhATransaction >> handleNotice: aNotice [

	| description |
	description := PhADefinitions describeNotice: aNotice.
	(isStrict or: [ aNotice isUndeclaredNotice not ]) ifTrue: [ ^ self refuse: description ].
	warnings add: (description at: #step put: stepIndex; yourself)
]

{ #category : 'installing' }
PhATransaction >> install: aDefinition [

	| kind |
	kind := aDefinition at: #kind.
	kind = 'method' ifTrue: [ ^ self installMethod: aDefinition ].
	kind = 'class' ifTrue: [ ^ self installClass: aDefinition ].
	self ensurePackageNamed: (aDefinition at: #name)
]

{ #category : 'applying' }
PhATransaction >> installAll: steps eachDoing: aBlock [

	self each: #install in: steps do: [ :definition |
		aBlock value: stepIndex.
		self install: definition ]
]

{ #category : 'installing' }
PhATransaction >> installClass: aDefinition [

	| existing before |
	self checkClass: aDefinition.
	existing := PhADefinitions entityAt: aDefinition.
	before := existing ifNotNil: [ PhADefinitions ofClass: existing ].
	existing ifNotNil: [ savedValues save: existing changingFrom: before to: aDefinition ].
	self ensurePackageNamed: (aDefinition at: #package).
	undoBlocks add: [ before ifNil: [ PhAInstaller remove: aDefinition ] ifNotNil: [ PhAInstaller installClass: before ] ].
	PhAInstaller installClass: aDefinition
]

{ #category : 'installing' }
PhATransaction >> installMethod: aDefinition [
	"After the first problem the other methods are only checked, so that one answer names every fault."

	| owner compiler |
	owner := (PhADefinitions ownerOf: aDefinition) ifNil: [
		         problems ifNotEmpty: [ ^ self ].
		         self error: 'The class ' , (aDefinition at: #className) , ' is not in the image' ].
	compiler := PhAInstaller compilerFor: aDefinition in: owner.
	compiler parse allNotices do: [ :notice | notice isError ifTrue: [ self handleNotice: notice ] ].
	problems ifNotEmpty: [ ^ self ].
	self rememberMethod: aDefinition.
	PhAInstaller install: compiler at: aDefinition
]

{ #category : 'accessing' }
PhATransaction >> problems [

	^ problems asArray
]

{ #category : 'applying' }
PhATransaction >> refuse: aProblem [

	problems add: (aProblem at: #step put: stepIndex; yourself)
]

{ #category : 'installing' }
PhATransaction >> rememberMethod: aReference [

	| old protocol |
	old := (PhADefinitions methodAt: aReference) ifNil: [ ^ undoBlocks add: [ PhAInstaller remove: aReference ] ].
	protocol := old protocolName.
	undoBlocks add: [
		| compiler |
		compiler := (PhADefinitions ownerOf: aReference) compiler.
		compiler
			source: old sourceCode;
			protocol: protocol;
			permitUndeclared: true.
		PhAInstaller install: compiler at: aReference ]
]

{ #category : 'applying' }
PhATransaction >> rename: someRenames [
	"Comes before the steps, which then find the class under its new name and only change it."

	someRenames do: [ :each |
		(each at: #kind) = 'class'
			ifTrue: [ self renameClass: (each at: #from) to: (each at: #to) ]
			ifFalse: [ savedValues carry: (each at: #from) over: (each at: #to) ] ]
]

{ #category : 'applying' }
PhATransaction >> renameClass: oldName to: newName [

	| class |
	class := (PhAPlatform classNamed: oldName) ifNil: [ ^ self ].
	(PhAPlatform has: newName asSymbol) ifTrue: [ ^ self ].
	class rename: newName.
	undoBlocks add: [
		class rename: oldName.
		(Undeclared associationAt: oldName asSymbol ifAbsent: [ nil ]) ifNotNil: [ :stray |
			stray usingMethods do: [ :each | each recompile ] ] ]
]

{ #category : 'installing' }
PhATransaction >> require: aName as: aRole [

	(PhAPlatform has: aName asSymbol) ifFalse: [ self error: 'The ' , aRole , ' ' , aName , ' is not in the image' ]
]

{ #category : 'applying' }
PhATransaction >> rollBack [

	undoBlocks reverseDo: [ :each | each value ]
]

{ #category : 'initialization' }
PhATransaction >> setStrict: aBoolean [

	isStrict := aBoolean.
	undoBlocks := OrderedCollection new.
	savedValues := PhAVariableValues new.
	problems := OrderedCollection new.
	warnings := OrderedCollection new
]

{ #category : 'accessing' }
PhATransaction >> warnings [

	^ warnings asArray
]
