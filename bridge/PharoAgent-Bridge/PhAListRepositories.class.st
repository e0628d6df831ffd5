"
I answer each of Iceberg's repositories, with the definitions in which the image differs from its commit. A repository that cannot be read says why, and the others are still answered.
"
Class {
	#name : 'PhAListRepositories',
	#superclass : 'PhAOperation',
	#category : 'PharoAgent-Bridge-Repositories',
	#package : 'PharoAgent-Bridge',
	#tag : 'Repositories'
}

{ #category : 'testing' }
PhAListRepositories class >> isAvailable [

	^ PhAPlatform has: #IceRepository
]

{ #category : 'accessing' }
PhAListRepositories class >> operationName [

	^ 'repositories'
]

{ #category : 'accessing' }
PhAListRepositories class >> priority [
	"Comparing packages is slow, and no call should wait for it."

	^ Processor userBackgroundPriority
]

{ #category : 'describing' }
PhAListRepositories >> changesIn: aRepository [

	aRepository workingCopy modifiedPackages ifEmpty: [ ^ Array new ].
	^ Array streamContents: [ :changes |
		  aRepository workingCopyDiff tree allChildrenDo: [ :node |
			  (node value hasChanges ifTrue: [ self keyOf: node value definition ]) ifNotNil: [ :key |
				  changes nextPut: { (#key -> key). (#verb -> (self verbOf: node value)) } asDictionary ] ] ]
]

{ #category : 'describing' }
PhAListRepositories >> describe: aRepository [

	| description |
	description := {
		               (#name -> aRepository name).
		               (#location -> (aRepository location ifNotNil: [ :location | location fullName ])).
		               (#branch -> nil).
		               (#packages -> (aRepository workingCopy loadedPackages collect: [ :each | each name ]) sorted).
		               (#changes -> Array new) } asDictionary.
	aRepository isMissing ifTrue: [ ^ description ].
	[
	description at: #branch put: aRepository headDescription.
	description at: #changes put: (self changesIn: aRepository) ]
		on: Error
		do: [ :error | description at: #fault put: (PhAFailure messageOf: error) ].
	^ description
]

{ #category : 'describing' }
PhAListRepositories >> keyOf: aDefinition [

	aDefinition isPackageDefinition ifTrue: [ ^ 'package ' , aDefinition name ].
	(aDefinition isClassDefinition or: [ aDefinition isTraitDefinition ]) ifTrue: [ ^ aDefinition name asString ].
	aDefinition isMethodDefinition ifFalse: [ ^ nil ].
	^ aDefinition className , (aDefinition classIsMeta ifTrue: [ ' class>>' ] ifFalse: [ '>>' ]) , aDefinition name
]

{ #category : 'running' }
PhAListRepositories >> run [

	^ (PhAPlatform classNamed: #IceRepository) registry asArray collect: [ :each |
		  job beginStep: 'Reading a repository'.
		  self describe: each ]
]

{ #category : 'describing' }
PhAListRepositories >> verbOf: anOperation [

	anOperation isAddition ifTrue: [ ^ #added ].
	^ anOperation isRemoval ifTrue: [ #removed ] ifFalse: [ #changed ]
]
