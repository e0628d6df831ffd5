"
I am a branch of a PhAIcebergRepository. A pull or a merge moves me without wiping uncommitted changes from the files.
"
Class {
	#name : 'PhAIcebergBranch',
	#superclass : 'IceGitLocalBranch',
	#category : 'PharoAgent-Bridge-Iceberg',
	#package : 'PharoAgent-Bridge-Iceberg'
}

{ #category : 'accessing' }
PhAIcebergBranch >> commit: aCommit [

	self = repository head ifTrue: [ [ repository checkOutFilesOf: aCommit ] ifCurtailed: [ repository adoptHead ] ].
	repository handleLibgitError: [
		(self repositoryHandle lookupLocalBranch: self name) setTargetId: (self repositoryHandle revparse: aCommit id) id ]
]
