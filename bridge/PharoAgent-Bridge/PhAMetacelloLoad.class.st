"
I load a baseline with Metacello, taking each project that has a local clone from there.

Metacello's errors seldom say which repository was at fault, so I add that.
"
Class {
	#name : 'PhAMetacelloLoad',
	#superclass : 'Object',
	#instVars : [
		'metacello',
		'groups',
		'cloneNames'
	],
	#category : 'PharoAgent-Bridge-Loading',
	#package : 'PharoAgent-Bridge',
	#tag : 'Loading'
}

{ #category : 'instance creation' }
PhAMetacelloLoad class >> baseline: aName repository: aUrl groups: someNames [

	^ self new setBaseline: aName repository: aUrl groups: someNames
]

{ #category : 'describing' }
PhAMetacelloLoad class >> describeUnsaved: aWarning [

	^ (', ' join: (aWarning versions collect: [ :each | each package name ])) , ' has changes in the image that loading would overwrite'
]

{ #category : 'accessing' }
PhAMetacelloLoad class >> newMetacello [

	^ (PhAPlatform firstOf: #( #Metacello )) new
]

{ #category : 'private' }
PhAMetacelloLoad >> describe: aConflict [

	| loaded |
	loaded := aConflict existingProjectRegistration.
	^ '{1} is loaded from {2}, and wanted from {3}' format: {
			  loaded projectName.
			  (', ' join: loaded repositoryDescriptions).
			  (', ' join: aConflict newProjectRegistration repositoryDescriptions) }
]

{ #category : 'private' }
PhAMetacelloLoad >> fail: anError reading: aUrl [

	(self isMissingPackage: anError) ifTrue: [ self error: aUrl , ' has no package ' , anError messageText ].
	self error: ('{1} could not be read ({2}). Where a local clone can stand in, name it under dependencies in the config' format: {
				 aUrl.
				 (PhAFailure explain: anError) })
]

{ #category : 'testing' }
PhAMetacelloLoad >> isCloned: aConflict [

	^ cloneNames includes: aConflict existingProjectRegistration baseName asString
]

{ #category : 'private' }
PhAMetacelloLoad >> isMissingPackage: anError [
	"A repository gives the package's name alone, where a failed search of a collection has an object."

	^ anError class == NotFound and: [ anError object isNil ]
]

{ #category : 'loading' }
PhAMetacelloLoad >> load [

	[ groups ifEmpty: [ metacello load ] ifNotEmpty: [ metacello load: groups ] ]
		on: Error
		do: [ :error | (self repositoryAt: error) ifNil: [ error pass ] ifNotNil: [ :url | self fail: error reading: url ] ]
]

{ #category : 'configuring' }
PhAMetacelloLoad >> onConflict: aBlock [
	"aBlock gets words for the conflict, and answers whether the incoming project replaces the loaded one."

	metacello onConflict: [ :conflict |
		((self isCloned: conflict) not and: [ aBlock value: (self describe: conflict) ])
			ifTrue: [ conflict useIncoming ]
			ifFalse: [ conflict useLoaded ] ]
]

{ #category : 'private' }
PhAMetacelloLoad >> repositoryAt: anError [

	| context |
	context := anError signalerContext findContextSuchThat: [ :each | (PhAText classOf: each receiver) includesBehavior: MCRepository ].
	^ context ifNotNil: [ context receiver description ]
]

{ #category : 'initialization' }
PhAMetacelloLoad >> setBaseline: aName repository: aUrl groups: someNames [

	groups := someNames.
	cloneNames := #(  ).
	metacello := self class newMetacello.
	metacello
		baseline: aName;
		repository: aUrl
]

{ #category : 'configuring' }
PhAMetacelloLoad >> useClones: aDictionary [
	"Metacello skips a locked project altogether. So each clone is only registered, and then wins every conflict."

	cloneNames := aDictionary keys.
	aDictionary keysAndValuesDo: [ :name :url |
		self class newMetacello
			baseline: name;
			repository: url;
			onConflictUseIncoming;
			get ]
]
