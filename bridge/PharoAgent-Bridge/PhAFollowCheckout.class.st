"
I make Iceberg know the checkout, with git's HEAD as the commit that the image started from.
The keeper names the packages that differ from HEAD, which spares Iceberg reading every package twice. The classes that fit Iceberg to a shared checkout are a package of their own, since an image may have no Iceberg.
"
Class {
	#name : 'PhAFollowCheckout',
	#superclass : 'PhAOperation',
	#classInstVars : [
		'loadedDigest'
	],
	#category : 'PharoAgent-Bridge-Repositories',
	#package : 'PharoAgent-Bridge',
	#tag : 'Repositories'
}

{ #category : 'testing' }
PhAFollowCheckout class >> isAvailable [

	^ PhAPlatform has: #IceLibgitRepository
]

{ #category : 'accessing' }
PhAFollowCheckout class >> operationName [

	^ 'followCheckout'
]

{ #category : 'loading' }
PhAFollowCheckout class >> repositoryClassFrom: aDirectory digest: aDigest [

	loadedDigest = aDigest ifFalse: [
		(TonelReader on: aDirectory asFileReference fileName: 'PharoAgent-Bridge-Iceberg') version load.
		loadedDigest := aDigest ].
	^ PhAPlatform classNamed: #PhAIcebergRepository
]

{ #category : 'testing' }
PhAFollowCheckout >> isKeeperCurrent [

	PhARecorder default reportShared.
	^ (self at: #seen) = PhARecorder default reportCount and: [ PhABridge current jobs allSatisfy: [ :each | each touches isEmpty ] ]
]

{ #category : 'testing' }
PhAFollowCheckout >> recordsChanges [

	^ false
]

{ #category : 'running' }
PhAFollowCheckout >> run [

	| repository |
	repository := (self class repositoryClassFrom: (self at: #bridge) digest: (self at: #digest)) at: (self at: #location) asFileReference.
	repository adoptHead.
	repository track: (self at: #packages).
	repository markDirty: (self at: #dirty) othersClean: self isKeeperCurrent.
	^ true
]
