"
I am Iceberg's view of a checkout whose files are in use.
Iceberg takes the files for a scratch copy of the image: it forces every checkout, and a commit rewrites whole packages. Here the image follows the files, so that would wipe uncommitted work from both. I switch branches as git does, and leave the files as they are when I commit.
"
Class {
	#name : 'PhAIcebergRepository',
	#superclass : 'IceLibgitRepository',
	#instVars : [
		'versionsToStage'
	],
	#category : 'PharoAgent-Bridge-Iceberg',
	#package : 'PharoAgent-Bridge-Iceberg'
}

{ #category : 'instance creation' }
PhAIcebergRepository class >> at: aDirectory [
	"Takes the place of a plain repository for the same folder."

	(self registry select: [ :each | each location = aDirectory ]) do: [ :each |
		each class == self ifTrue: [ ^ each ].
		each forget ].
	^ self new
		  location: aDirectory;
		  adoptHead;
		  register
]

{ #category : 'committing' }
PhAIcebergRepository >> addFilesToIndex: somePaths [
	"Git stages from the files, so for a commit of only some changes they hold that version for a moment."

	| versions |
	versions := self versionsToStage.
	versionsToStage := nil.
	PhARecorder default whileWritingFiles: [
		self keepingFilesOf: versions during: [
			versions do: [ :each | super internalStoreVersion: each ].
			super addFilesToIndex: somePaths ] ]
]

{ #category : 'following' }
PhAIcebergRepository >> adoptHead [

	| head |
	head := self headCommit.
	(workingCopy isInMerge or: [ head isNoCommit ]) ifFalse: [ workingCopy referenceCommit: head ]
]

{ #category : 'checking out' }
PhAIcebergRepository >> basicNewBranchNamed: aString [

	^ PhAIcebergBranch named: aString inRepository: self
]

{ #category : 'checking out' }
PhAIcebergRepository >> checkOutFilesOf: aCommit [
	"Refuses, and changes nothing, where that would overwrite an uncommitted change."

	| options git |
	options := LGitCheckoutOptions defaults checkoutStrategy: LGitCheckoutStrategyEnum git_checkout_safe; yourself.
	self handleLibgitError: [
		git := self repositoryHandle.
		git withReturnHandlerDo: [ git checkout_treeish: (git revparse: aCommit id) opts: options ] ]
]

{ #category : 'checking out' }
PhAIcebergRepository >> checkout: aStrategy [
	"The files go first, so that nothing is loaded where git refuses. A strategy has no accessor for its commit."

	self setHead: (aStrategy instVarNamed: #committish).
	^ super checkout: aStrategy
]

{ #category : 'committing' }
PhAIcebergRepository >> filesHold: aVersion [

	^ [ ((TonelReader on: self subdirectoryReference fileName: aVersion package name) snapshot patchRelativeToBase: aVersion snapshot) isEmpty ]
		  on: Error
		  do: [ :error | false ]
]

{ #category : 'committing' }
PhAIcebergRepository >> filesIn: folders [

	^ (folders select: [ :each | each exists ]) flatCollect: [ :each | each allFiles ] as: Array
]

{ #category : 'committing' }
PhAIcebergRepository >> internalStoreVersion: aVersion [

	(workingCopy isLoadedPackageNamed: aVersion package name) ifFalse: [ ^ super internalStoreVersion: aVersion ].
	(self filesHold: aVersion) ifFalse: [ self versionsToStage add: aVersion ]
]

{ #category : 'committing' }
PhAIcebergRepository >> keepingFilesOf: versions during: aBlock [

	| folders kept |
	folders := versions collect: [ :each | self subdirectoryReference / each package name ].
	kept := (self filesIn: folders) collect: [ :each | each -> (each binaryReadStreamDo: [ :stream | stream upToEnd ]) ].
	aBlock ensure: [
		((self filesIn: folders) copyWithoutAll: (kept collect: [ :each | each key ])) do: [ :each | each delete ].
		kept do: [ :each |
			each key ensureCreateFile; binaryWriteStreamDo: [ :stream | stream truncate; nextPutAll: each value ] ] ]
]

{ #category : 'following' }
PhAIcebergRepository >> markDirty: packageNames othersClean: aBoolean [

	workingCopy loadedPackages do: [ :each |
		each beDirty: ((packageNames includes: each name) or: [ aBoolean not and: [ each isDirty ] ]) ].
	Iceberg announcer announce: (IceRepositoryModified for: self)
]

{ #category : 'checking out' }
PhAIcebergRepository >> setHead: aCommitish [

	self checkOutFilesOf: aCommitish commit.
	self handleLibgitError: [
		(self repositoryHandle lookupLocalBranch: aCommitish gitRef ifAbsent: [ nil ])
			ifNil: [ self repositoryHandle setHeadDetached: (self repositoryHandle revparse: aCommitish commit id) ]
			ifNotNil: [ :branch | self repositoryHandle setHead: branch ] ]
]

{ #category : 'following' }
PhAIcebergRepository >> track: packageNames [
	"Iceberg knows only the packages of its commit, and forgets the others whenever that moves. With no commit yet, a package would make each later load fail."

	self headCommit isNoCommit ifTrue: [ ^ self ].
	(packageNames copyWithoutAll: workingCopy packageNames) do: [ :each | workingCopy addPackageNamed: each ]
]

{ #category : 'committing' }
PhAIcebergRepository >> versionsToStage [

	^ versionsToStage ifNil: [ versionsToStage := OrderedCollection new ]
]
