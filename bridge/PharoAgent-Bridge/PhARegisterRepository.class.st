"
I make Iceberg know a clone, with git's HEAD as the commit that the image started from. The packages named in `clean` have just been committed or put back.
"
Class {
	#name : 'PhARegisterRepository',
	#superclass : 'PhAOperation',
	#category : 'PharoAgent-Bridge-Repositories',
	#package : 'PharoAgent-Bridge',
	#tag : 'Repositories'
}

{ #category : 'testing' }
PhARegisterRepository class >> isAvailable [

	^ PhAPlatform has: #IceRepositoryCreator
]

{ #category : 'accessing' }
PhARegisterRepository class >> operationName [

	^ 'registerRepository'
]

{ #category : 'private' }
PhARegisterRepository >> newRepositoryAt: aDirectory [

	| creator |
	creator := (PhAPlatform classNamed: #IceRepositoryCreator) new.
	^ (creator location: aDirectory; createRepository)
		  register;
		  yourself
]

{ #category : 'testing' }
PhARegisterRepository >> recordsChanges [

	^ false
]

{ #category : 'running' }
PhARegisterRepository >> repositoryAt: aDirectory [

	^ (PhAPlatform classNamed: #IceRepository) registry
		  detect: [ :each | each location = aDirectory ]
		  ifNone: [ self newRepositoryAt: aDirectory ]
]

{ #category : 'running' }
PhARegisterRepository >> run [

	| repository |
	repository := self repositoryAt: (self at: #location) asFileReference.
	repository headCommit isNoCommit ifFalse: [ repository workingCopy referenceCommit: repository headCommit ].
	repository workingCopy loadedPackages do: [ :each | ((self at: #clean) includes: each name) ifTrue: [ each beDirty: false ] ].
	^ repository name
]
