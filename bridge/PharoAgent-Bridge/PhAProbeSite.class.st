"
I am the statement where a PhAProbe sits. I put a MetaLink before it, so no source changes and nothing is announced. A trait's method has a copy in each of its users and for each alias, and each copy gets the link.
"
Class {
	#name : 'PhAProbeSite',
	#superclass : 'Object',
	#instVars : [
		'method',
		'copies',
		'position',
		'written',
		'link',
		'nodes'
	],
	#category : 'PharoAgent-Bridge-Debugging',
	#package : 'PharoAgent-Bridge',
	#tag : 'Debugging'
}

{ #category : 'instance creation' }
PhAProbeSite class >> in: aMethod copies: someMethods at: aPosition [

	^ self new setMethod: aMethod copies: someMethods position: aPosition
]

{ #category : 'testing' }
PhAProbeSite class >> undeclaredIn: aMethod [
	"A method with any such name can hold no link. Pharo 12 and 13 replace it whenever its `ast` is asked for, and 14 refuses to compile that."

	^ (aMethod parseTree allNotices asArray select: [ :each | each isUndeclaredNotice ]) collect: [ :each | each node name ]
]

{ #category : 'private' }
PhAProbeSite >> compiledCopyOf: aMethodNode [

	| tree |
	tree := aMethodNode copy.
	tree nodesDo: [ :each |
		each clearReflectivityAnnotations.
		each hasMetalink ifTrue: [ each propertyAt: #links put: each links copy ].
		each isBlock ifTrue: [ each resetBcToASTCache ] ].
	tree bcToASTCache: nil.
	OCASTSemanticCleaner clean: tree.
	tree doSemanticAnalysis.
	tree generateMethod.
	^ tree
]

{ #category : 'describing' }
PhAProbeSite >> describe [

	| statement source |
	statement := self writtenStatement.
	source := written source.
	^ (PhADefinitions methodReferenceTo: method)
		  at: #line put: (PhAPosition lineAt: statement start in: source);
		  at: #text put: (PhAText limit: (source copyFrom: statement start to: statement stop) lines first to: 100);
		  at: #isLapsed put: self isLapsed;
		  yourself
]

{ #category : 'private' }
PhAProbeSite >> firstToRunIn: aNode [
	"A link before a send, an assignment or a return runs only after its operands have."

	(aNode isReturn or: [ aNode isAssignment ]) ifTrue: [ ^ self firstToRunIn: aNode value ].
	aNode isCascade ifTrue: [ ^ self firstToRunIn: aNode messages first ].
	aNode isDynamicArray ifTrue: [ ^ aNode statements ifEmpty: [ aNode ] ifNotEmpty: [ :all | self firstToRunIn: all first ] ].
	aNode isBlock ifTrue: [
		^ (aNode isInlined and: [ aNode statements isNotEmpty ]) ifTrue: [ self firstToRunIn: aNode statements first ] ifFalse: [ aNode parent ] ].
	aNode isMessage ifFalse: [ ^ aNode ].
	"An inlined loop works out its limit before its start."
	^ self firstToRunIn: ((aNode isInlined and: [ (aNode selector beginsWith: 'to:') and: [ aNode arguments first isMessage ] ])
			   ifTrue: [ aNode arguments first ]
			   ifFalse: [ aNode receiver ])
]

{ #category : 'installing' }
PhAProbeSite >> install: aProbe [

	nodes := copies collect: [ :each | self firstToRunIn: (self statementIn: (self treeOf: each)) ].
	link := MetaLink new
		        metaObject: aProbe;
		        selector: #hitIn:;
		        arguments: #( #context );
		        control: #before;
		        options: #( #+ #optionCompileOnLinkInstallation );
		        yourself.
	nodes do: [ :each | self relink: each by: [ each link: link ] ]
]

{ #category : 'private' }
PhAProbeSite >> isInstalled: aNode [

	| tree |
	tree := aNode methodNode.
	^ ((tree methodClass compiledMethodAt: tree selector ifAbsent: [ ^ false ]) reflectiveMethod ifNil: [ ^ false ]) ast == tree
]

{ #category : 'testing' }
PhAProbeSite >> isLapsed [

	^ nodes noneSatisfy: [ :each | self isInstalled: each ]
]

{ #category : 'testing' }
PhAProbeSite >> isRemoved [

	^ link isNil
]

{ #category : 'accessing' }
PhAProbeSite >> presentStatement [

	^ self statementIn: (self treeOf: copies first)
]

{ #category : 'private' }
PhAProbeSite >> relink: aNode by: aBlock [
	"Frames may still run the method that this replaces. Pharo finds their place through its tree, which is about to be compiled differently, so that method gets a copy to itself."

	| old tree |
	tree := aNode methodNode.
	old := tree methodClass compiledMethodAt: tree selector.
	tree := self compiledCopyOf: tree.
	aBlock value.
	old propertyAt: #ast put: tree.
	old removeProperty: #bcToASTCache ifAbsent: [  ]
]

{ #category : 'installing' }
PhAProbeSite >> remove [
	"Taking a link out of a method that has been replaced would bring the old one back."

	link ifNil: [ ^ self ].
	nodes do: [ :each | (self isInstalled: each) ifTrue: [ self relink: each by: [ each removeLink: link ] ] ].
	link := nil
]

{ #category : 'initialization' }
PhAProbeSite >> setMethod: aMethod copies: someMethods position: anIndex [

	method := aMethod.
	copies := someMethods.
	position := anIndex.
	written := aMethod parseTree
]

{ #category : 'private' }
PhAProbeSite >> statementIn: aMethodNode [
	"By its number, since the source of an alias has everything at another position."

	^ (self statementsIn: aMethodNode) at: ((self statementsIn: written) identityIndexOf: self writtenStatement)
]

{ #category : 'private' }
PhAProbeSite >> statementsIn: aMethodNode [

	| statements |
	statements := (aMethodNode allChildren select: [ :each | each isSequence ]) flatCollect: [ :each | each statements ] as: Array.
	^ statements sorted: [ :a :b | a start <= b start ]
]

{ #category : 'private' }
PhAProbeSite >> treeOf: aMethod [
	"That of the method which is installed now, since each link makes a new one."

	| present |
	present := aMethod methodClass compiledMethodAt: aMethod selector.
	^ (present reflectiveMethod ifNil: [ present ]) ast
]

{ #category : 'private' }
PhAProbeSite >> writtenStatement [
	"The innermost one around my position, or else the next."

	| statements |
	statements := self statementsIn: written.
	^ statements reversed detect: [ :each | position isNotNil and: [ position between: each start and: each stop ] ] ifNone: [
		  statements detect: [ :each | each start >= (position ifNil: [ 0 ]) ] ifNone: [ PhARefusal signal: 'There is no statement at or after that place.' ] ]
]
