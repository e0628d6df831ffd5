"
I know which methods implement or mention each name, so that a query over the whole image looks at only those. Pharo's own tests then pick among them, so my answers are those of Pharo's scan.
Announcements miss some changes, such as a silent compile. So any announcement, and any request that is not a query, only puts me in doubt, and the next query compares each class with my snapshot of it.
I am built by the first query, and dropped before the image is saved.
"
Class {
	#name : 'PhAMethodIndex',
	#superclass : 'Object',
	#instVars : [
		'snapshots',
		'implementors',
		'mentions',
		'declarers',
		'specials',
		'isInDoubt',
		'globalCount'
	],
	#classInstVars : [
		'current',
		'lock',
		'lastQuery'
	],
	#category : 'PharoAgent-Bridge-Browsing',
	#package : 'PharoAgent-Bridge',
	#tag : 'Browsing'
}

{ #category : 'accessing' }
PhAMethodIndex class >> doubt [

	current ifNotNil: [ :index | index doubt ]
]

{ #category : 'accessing' }
PhAMethodIndex class >> for: aJob use: aBlock [

	self noteQuery: aJob.
	^ self use: aBlock
]

{ #category : 'private' }
PhAMethodIndex class >> install [

	PhASession register: self.
	Object codeChangeAnnouncer unsubscribe: self.
	Object codeChangeAnnouncer weak when: Announcement send: #doubt to: self.
	^ current := self new
]

{ #category : 'accessing' }
PhAMethodIndex class >> noteQuery: aJob [
	"Requests are numbered in order, so a gap means that one of another kind has come. One that still runs may yet change something."

	(lastQuery isNotNil and: [ aJob id - lastQuery between: 0 and: 1 ]) ifFalse: [ self doubt ].
	lastQuery := (PhABridge current jobs allSatisfy: [ :each | each == aJob ]) ifTrue: [ aJob id ]
]

{ #category : 'system startup' }
PhAMethodIndex class >> shutDown: isQuitting [

	current := nil.
	lock := nil
]

{ #category : 'accessing' }
PhAMethodIndex class >> use: aBlock [
	"An update that is interrupted leaves an index that cannot be trusted."

	^ (lock ifNil: [ lock := Mutex new ]) critical: [
		  [ aBlock value: (current ifNil: [ self install ]) update ] ifCurtailed: [ current := nil ] ]
]

{ #category : 'private' }
PhAMethodIndex >> accessorsOfSlotsNamed: aName [

	| found |
	found := IdentitySet new.
	(declarers valuesAt: aName) do: [ :declarer |
		declarer withAllSubclassesDo: [ :class |
			class slotNamed: aName ifFound: [ :slot | found addAll: (class methods select: [ :each | slot isAccessedIn: each ]) ] ifNone: [  ] ] ].
	^ found
]

{ #category : 'private' }
PhAMethodIndex >> behaviorsAfter: staleSnapshots [
	"Pharo's cached list misses a class whose name was undeclared until it was defined, so it is made anew whenever one may have come.
	PhAPlatform classesDo: misses none, but would nearly double the cost of each update."

	(globalCount = Smalltalk globals size and: [ staleSnapshots noneSatisfy: [ :each | each behavior isObsolete ] ]) ifFalse: [
		Smalltalk globals flushClassNameCache ].
	globalCount := Smalltalk globals size.
	^ Smalltalk globals allBehaviors asArray
]

{ #category : 'updating' }
PhAMethodIndex >> doubt [

	isInDoubt := true
]

{ #category : 'private' }
PhAMethodIndex >> forget: someSnapshots [

	| methods |
	methods := IdentitySet new.
	someSnapshots do: [ :each |
		methods addAll: each methods.
		self tables with: each rows do: [ :table :rows | table clear: rows ] ].
	specials keys do: [ :selector | specials at: selector put: ((specials at: selector) reject: [ :each | methods includes: each ]) ]
]

{ #category : 'private' }
PhAMethodIndex >> hasSnapshotsOf: behaviors [

	snapshots size = behaviors size ifFalse: [ ^ false ].
	1 to: behaviors size do: [ :index | (snapshots at: index) behavior == (behaviors at: index) ifFalse: [ ^ false ] ].
	^ true
]

{ #category : 'queries' }
PhAMethodIndex >> implementorsOf: aSelector [

	^ implementors valuesAt: aSelector
]

{ #category : 'initialization' }
PhAMethodIndex >> initialize [

	super initialize.
	snapshots := #(  ).
	implementors := PhANameTable new.
	mentions := PhANameTable new.
	declarers := PhANameTable new.
	specials := IdentityDictionary new.
	isInDoubt := true
]

{ #category : 'private' }
PhAMethodIndex >> learn: aBehavior [

	| snapshot starts |
	snapshot := PhABehaviorSnapshot of: aBehavior.
	starts := self tables collect: [ :each | each size + 1 ].
	aBehavior slots do: [ :each | declarers at: each name add: aBehavior ].
	snapshot selectors with: snapshot methods do: [ :selector :method |
		implementors at: selector add: method.
		self learnMentionsIn: method as: method ].
	^ snapshot rows: (starts with: self tables collect: [ :start :table | start to: table size ])
]

{ #category : 'private' }
PhAMethodIndex >> learnLiteral: aLiteral as: aMethod [

	aLiteral isSymbol ifTrue: [ ^ mentions at: aLiteral add: aMethod ].
	aLiteral isVariableBinding ifTrue: [ ^ mentions at: aLiteral key add: aMethod ].
	aLiteral class == Array ifTrue: [ ^ aLiteral do: [ :each | self learnLiteral: each as: aMethod ] ].
	aLiteral isEmbeddedBlock ifTrue: [
		(aLiteral isBlock ifTrue: [ aLiteral compiledBlock ] ifFalse: [ aLiteral ]) literalsDo: [ :each | self learnLiteral: each as: aMethod ] ]
]

{ #category : 'private' }
PhAMethodIndex >> learnMentionsIn: someCode as: aMethod [
	"A foreign call replaces its method when it first runs, and keeps the original as a property."

	someCode literalsDo: [ :each | self learnLiteral: each as: aMethod ].
	someCode pragmas do: [ :each |
		mentions at: each selector add: aMethod.
		self learnLiteral: each arguments as: aMethod ].
	(someCode propertyAt: #ffiNonCompiledMethod ifAbsent: [ nil ]) ifNotNil: [ :original | self learnMentionsIn: original as: aMethod ]
]

{ #category : 'private' }
PhAMethodIndex >> match: behaviors without: staleSnapshots [

	| kept fresh |
	kept := IdentityDictionary new: snapshots size.
	snapshots do: [ :each | (staleSnapshots includes: each) ifFalse: [ kept at: each behavior put: each ] ].
	fresh := OrderedCollection new.
	self replaceSnapshotsWith: (behaviors collect: [ :each | kept at: each ifAbsent: [ fresh add: (self learn: each) ] ]).
	specials keys do: [ :each | specials at: each put: (specials at: each) , (self sendersOfSpecial: each in: fresh) ]
]

{ #category : 'queries' }
PhAMethodIndex >> referencesTo: aName [
	"Of a global, a shared variable or a slot."

	| found |
	found := (mentions valuesAt: aName) select: [ :each |
		         each hasLiteralSuchThat: [ :literal | literal isVariableBinding and: [ literal key == aName ] ] ].
	^ (self accessorsOfSlotsNamed: aName) ifEmpty: [ found ] ifNotEmpty: [ :others | (others addAll: found; yourself) asArray ]
]

{ #category : 'private' }
PhAMethodIndex >> replaceSnapshotsWith: newSnapshots [

	| staying |
	staying := newSnapshots asIdentitySet.
	self forget: (snapshots reject: [ :each | staying includes: each ]).
	snapshots := newSnapshots
]

{ #category : 'queries' }
PhAMethodIndex >> sendersOf: aSelector [
	"As in Pharo, this includes the methods that have the selector as a symbol. One such as + has a bytecode of its own and is no literal, so its first query is a scan."

	(Smalltalk specialSelectorIndexOrNil: aSelector) ifNotNil: [
		^ (specials at: aSelector ifAbsentPut: [ self sendersOfSpecial: aSelector in: snapshots ]) copy ].
	^ (mentions valuesAt: aSelector) select: [ :each | each hasSelector: aSelector specialSelectorIndex: nil ]
]

{ #category : 'private' }
PhAMethodIndex >> sendersOfSpecial: aSelector in: someSnapshots [

	| special |
	special := Smalltalk specialSelectorIndexOrNil: aSelector.
	^ Array streamContents: [ :stream |
		  someSnapshots do: [ :snapshot |
			  snapshot methods do: [ :each | (each hasSelector: aSelector specialSelectorIndex: special) ifTrue: [ stream nextPut: each ] ] ] ]
]

{ #category : 'private' }
PhAMethodIndex >> tables [

	^ { implementors. mentions. declarers }
]

{ #category : 'updating' }
PhAMethodIndex >> update [

	| behaviors stale |
	isInDoubt ifFalse: [ ^ self ].
	isInDoubt := false.
	stale := snapshots reject: [ :each | each isCurrent ].
	behaviors := self behaviorsAfter: stale.
	"A rename changes, in place, a literal of every method that names the class."
	((stale anySatisfy: [ :each | each isRenamed ]) or: [ mentions isWasteful ]) ifTrue: [ ^ self initialize; update ].
	(stale isEmpty and: [ self hasSnapshotsOf: behaviors ]) ifFalse: [ self match: behaviors without: stale asIdentitySet ]
]
