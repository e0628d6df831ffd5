"
I load a project's baseline from a Tonel folder with Metacello.
I answer the names that the baseline resolves, and of the project's packages in the image, those that it has loaded now and those that Monticello never has, such as those that stood in while the baseline failed.
"
Class {
	#name : 'PhALoadBaseline',
	#superclass : 'PhAOperation',
	#category : 'PharoAgent-Bridge-Loading',
	#package : 'PharoAgent-Bridge',
	#tag : 'Loading'
}

{ #category : 'testing' }
PhALoadBaseline class >> isAvailable [

	^ PhAPlatform has: #Metacello
]

{ #category : 'accessing' }
PhALoadBaseline class >> operationName [

	^ 'loadBaseline'
]

{ #category : 'running' }
PhALoadBaseline >> answerUnsaved: aWarning [
	"Loading one of the project's packages can change the next, as by removing a class that it extends."

	(aWarning versions allSatisfy: [ :each | (self at: #packages) includes: each package name asString ]) ifTrue: [ ^ aWarning resume: true ].
	self error: (PhAMetacelloLoad describeUnsaved: aWarning) , '. Keep them with commit, or drop them with discard'
]

{ #category : 'running' }
PhALoadBaseline >> forgetUnsavedChanges [
	"Monticello would ask before it loads over them, but the files are the truth for the project's packages."

	self workingCopies do: [ :each | each modified: false ]
]

{ #category : 'running' }
PhALoadBaseline >> load [

	(PhAMetacelloLoad baseline: (self at: #name) repository: 'tonel://' , (self at: #directory) groups: (self at: #groups))
		useClones: (self at: #clones);
		onConflict: [ :conflict |
			job note: 'Conflict: ' , conflict , '. The second is used.'.
			true ];
		load
]

{ #category : 'running' }
PhALoadBaseline >> namesOf: someWorkingCopies that: aBlock [

	^ someWorkingCopies select: aBlock thenCollect: [ :each | each package name ]
]

{ #category : 'testing' }
PhALoadBaseline >> recordsChanges [

	^ false
]

{ #category : 'running' }
PhALoadBaseline >> refreshBaseline [
	"Metacello keeps to the baseline that the image already has."

	| name |
	name := 'BaselineOf' , (self at: #name).
	(PhAPlatform packageNamed: name) ifNil: [ ^ self ].
	MCPackageLoader
		updatePackage: (MCPackage named: name)
		withSnapshot: (TonelReader on: (self at: #directory) asFileReference fileName: name) snapshot
]

{ #category : 'running' }
PhALoadBaseline >> resolvedNames [
	"The packages and projects that the groups come to, whose specs Pharo 12 gives in a list and 13 in a dictionary. Nil where the baseline can be built only during a load."

	^ [
	  | spec |
	  spec := (PhAPlatform classNamed: 'BaselineOf' , (self at: #name)) project version spec.
	  (spec resolveToLoadableSpecs: ((self at: #groups) ifEmpty: [ spec defaultPackageNames ])) asArray collect: [ :each | each name ] ]
		  on: Error
		  do: [ :error | error return: nil ]
]

{ #category : 'running' }
PhALoadBaseline >> run [

	| present versions |
	job beginStep: 'Loading BaselineOf' , (self at: #name).
	self refreshBaseline.
	self forgetUnsavedChanges.
	present := self workingCopies.
	versions := present flatCollect: [ :each | each ancestors ].
	[ [ self load ] on: MCMergeOrLoadWarning do: [ :warning | self answerUnsaved: warning ] ] ensure: [
		PhAPlatform packageOrganizer packages do: [ :each | PhAPlatform dropStraysFrom: each ] ].
	^ {
		  (#resolved -> self resolvedNames).
		  (#loadedNow -> (self namesOf: self workingCopies that: [ :each | each ancestors anySatisfy: [ :version | (versions identityIncludes: version) not ] ])).
		  (#leftOut -> (self namesOf: present that: [ :each | each ancestors isEmpty ])) } asDictionary
]

{ #category : 'accessing' }
PhALoadBaseline >> workingCopies [

	^ ((self at: #packages) select: [ :each | (PhAPlatform packageNamed: each) isNotNil ]) collect: [ :each | (MCPackage named: each) workingCopy ]
]
