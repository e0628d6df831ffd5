"
I load a project's baseline from a Tonel folder with Metacello.
I answer the project's packages that the image had already and the baseline leaves out: those that no baseline has loaded, such as those that stood in while it failed, and those that an earlier one loaded.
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
PhALoadBaseline >> among: someWorkingCopies stillAt: someVersions [
	"Each load gives a package a new version. Where none got one, Metacello has skipped the work, and that says nothing."

	| passedOver |
	passedOver := someWorkingCopies select: [ :each | each ancestors anySatisfy: [ :version | someVersions identityIncludes: version ] ].
	^ passedOver size = (someWorkingCopies count: [ :each | each ancestors isNotEmpty ]) ifTrue: [ #(  ) ] ifFalse: [ passedOver ]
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
PhALoadBaseline >> namesOf: someWorkingCopies [

	^ someWorkingCopies collect: [ :each | each package name ]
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
		  (#leftOut -> (self namesOf: (present select: [ :each | each ancestors isEmpty ]))).
		  (#dropped -> (self namesOf: (self among: present stillAt: versions))) } asDictionary
]

{ #category : 'accessing' }
PhALoadBaseline >> workingCopies [

	^ ((self at: #packages) select: [ :each | (PhAPlatform packageNamed: each) isNotNil ]) collect: [ :each | (MCPackage named: each) workingCopy ]
]
