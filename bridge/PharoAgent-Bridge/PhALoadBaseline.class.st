"
I load a project's baseline from a Tonel folder with Metacello.
"
Class {
	#name : 'PhALoadBaseline',
	#superclass : 'PhAOperation',
	#category : 'PharoAgent-Bridge-Operations',
	#package : 'PharoAgent-Bridge',
	#tag : 'Operations'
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
PhALoadBaseline >> forgetUnsavedChanges [
	"Monticello would ask before it loads over them, but the files hold every change to a linked package."

	(self at: #linked) do: [ :each |
		(PhAPlatform packageNamed: each) ifNotNil: [ (MCPackage named: each) workingCopy modified: false ] ]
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

	job beginStep: 'Loading BaselineOf' , (self at: #name).
	self refreshBaseline.
	self forgetUnsavedChanges.
	(PhAMetacelloLoad baseline: (self at: #name) repository: 'tonel://' , (self at: #directory) groups: (self at: #groups))
		useClones: (self at: #clones);
		onConflict: [ :conflict |
			job note: 'Conflict: ' , conflict , '. The second is used.'.
			true ];
		load.
	^ true
]
