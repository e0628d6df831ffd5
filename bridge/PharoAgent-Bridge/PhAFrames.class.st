"
I am the frames of a stopped stack that a reader cares for, numbered from the top: not those that raised the exception, not the bridge's, and not SUnit's below a test.
"
Class {
	#name : 'PhAFrames',
	#superclass : 'Object',
	#instVars : [
		'top',
		'contexts',
		'exception',
		'testCase',
		'ownPackages'
	],
	#category : 'PharoAgent-Bridge-Debugging',
	#package : 'PharoAgent-Bridge',
	#tag : 'Debugging'
}

{ #category : 'instance creation' }
PhAFrames class >> from: aContext stoppedBy: anException testCase: aTestCase own: packageNames [

	^ self new setTop: aContext exception: anException testCase: aTestCase own: packageNames
]

{ #category : 'testing' }
PhAFrames class >> isBridge: aContext [

	^ aContext homeMethod methodClass package == self package
]

{ #category : 'accessing' }
PhAFrames >> at: anIndex [

	^ contexts at: anIndex ifAbsent: [ PhARefusal signal: ('There is no frame {1}. The stack has frames 1 to {2}.' format: { anIndex. contexts size }) ]
]

{ #category : 'accessing' }
PhAFrames >> callerOf: aContext [
	"From the project's code, Pharo's own frames between are passed over."

	^ (contexts copyAfter: aContext) detect: [ :each | (self isOwn: each) or: [ (self isOwn: aContext) not ] ] ifNone: [ contexts last sender ]
]

{ #category : 'accessing' }
PhAFrames >> contexts [

	^ contexts
]

{ #category : 'describing' }
PhAFrames >> describe: anIndex [

	| context |
	context := contexts at: anIndex.
	^ (PhADefinitions writtenReferenceTo: (self presentMethodOf: context))
		  at: #index put: anIndex;
		  at: #isBlock put: context isBlockContext;
		  at: #isScript put: context homeMethod isDoIt;
		  at: #isEdited put: (self isEdited: context);
		  at: #receiverClass put: (PhAText classOf: context receiver) name;
		  addAll: (PhAPosition of: context isTop: context == top) describe;
		  yourself
]

{ #category : 'describing' }
PhAFrames >> describeAround: anIndex [
	"The project's own and those above them, within a page. A frame of Pharo's comes with its neighbours."

	| first reach leading indexes |
	reach := (self isOwn: (contexts at: anIndex)) ifTrue: [ 0 ] ifFalse: [ 3 ].
	leading := self firstOwnIndex min: 4.
	first := anIndex - 6 max: 1.
	indexes := (first to: (first + 500 min: contexts size)) select: [ :each | each <= leading or: [ (each - anIndex) abs <= reach or: [ self isOwn: (contexts at: each) ] ] ].
	^ (indexes first: (indexes size min: 15)) collect: [ :each | self describe: each ]
]

{ #category : 'private' }
PhAFrames >> downToEntry: someContexts [

	^ someContexts first: (someContexts findLast: [ :each |
			   (self isEntry: each) or: [ testCase isNil and: [ each selector = #callUserCode: ] ] ])
]

{ #category : 'accessing' }
PhAFrames >> firstOwnIndex [

	^ (contexts findFirst: [ :each | self isOwn: each ]) max: 1
]

{ #category : 'testing' }
PhAFrames >> isEdited: aContext [

	| present |
	present := self presentMethodOf: aContext.
	^ present ~~ aContext homeMethod and: [ present sourceCode ~= aContext homeMethod sourceCode ]
]

{ #category : 'testing' }
PhAFrames >> isEmpty [

	^ contexts isEmpty
]

{ #category : 'private' }
PhAFrames >> isEntry: aContext [

	testCase ifNil: [ ^ aContext homeMethod isDoIt ].
	^ aContext receiver == testCase and: [ { testCase selector. #setUp. #tearDown } includes: aContext homeMethod selector ]
]

{ #category : 'testing' }
PhAFrames >> isInTearDown [

	^ contexts anySatisfy: [ :each | each selector = #tearDown and: [ self isTestMethod: each ] ]
]

{ #category : 'testing' }
PhAFrames >> isOldBlock: aContext [

	^ aContext isBlockContext and: [ (self isEdited: aContext) or: [ (PhAUndeclaredUses in: aContext homeMethod) isOutdated ] ]
]

{ #category : 'testing' }
PhAFrames >> isOwn: aContext [

	^ (self isEntry: aContext) or: [ ownPackages includes: (PhADefinitions packageNameOf: (self presentMethodOf: aContext)) ]
]

{ #category : 'private' }
PhAFrames >> isSignalling: aContext [

	^ exception isNotNil and: [
		  aContext receiver == exception or: [ aContext receiver == exception class or: [ aContext homeMethod hasPragmaNamed: #debuggerCompleteToSender ] ] ]
]

{ #category : 'testing' }
PhAFrames >> isTestMethod: aContext [

	^ aContext isBlockContext not and: [ testCase isNotNil and: [ self isEntry: aContext ] ]
]

{ #category : 'accessing' }
PhAFrames >> lastChangedIndex [
	"Zero where every frame runs the code that its send would run now."

	^ contexts findLast: [ :each | (self isEdited: each) or: [ (PhASend of: each) findsAnotherMethod ] ]
]

{ #category : 'accessing' }
PhAFrames >> presentMethodOf: aContext [

	| method |
	method := aContext homeMethod.
	^ method isDoIt ifTrue: [ method ] ifFalse: [ method methodClass compiledMethodAt: method selector ifAbsent: [ method ] ]
]

{ #category : 'accessing' }
PhAFrames >> restartPointFor: aContext [
	"An old block is made anew only by its method, and a message is looked up again only from its sender."

	| caller |
	(self isOldBlock: aContext) ifTrue: [
		(contexts includes: aContext home) ifFalse: [ PhARefusal signal: 'That block is old code, and its method has returned. Restart a frame below it.' ].
		^ self restartPointFor: aContext home ].
	((self isTestMethod: aContext) or: [ (PhASend of: aContext) findsAnotherMethod not ]) ifTrue: [ ^ aContext ].
	caller := (contexts copyAfter: aContext) detect: [ :each | self isOwn: each ] ifNone: [ (contexts copyAfter: aContext) at: 1 ifAbsent: [ ^ aContext ] ].
	^ self restartPointFor: caller
]

{ #category : 'initialization' }
PhAFrames >> setTop: aContext exception: anException testCase: aTestCase own: packageNames [

	| all |
	top := aContext.
	exception := anException.
	testCase := aTestCase.
	ownPackages := packageNames.
	all := (self downToEntry: aContext stack asArray) reject: [ :each | self class isBridge: each ].
	contexts := all allButFirst: ((all findFirst: [ :each | (self isSignalling: each) not ]) - 1 max: 0).
	(contexts collect: [ :each | each homeMethod ] as: IdentitySet) do: [ :each | (PhAUndeclaredUses in: each) keepPlaces ]
]

{ #category : 'describing' }
PhAFrames >> sourceOf: aContext [

	^ PhAText outward: aContext homeMethod ast source
]

{ #category : 'private' }
PhAFrames >> temporaryNamesIn: aContext [

	^ aContext perform: ((aContext respondsTo: #temporaryVariableNames) ifTrue: [ #temporaryVariableNames ] ifFalse: [ #tempNames ])
]

{ #category : 'describing' }
PhAFrames >> variablesOf: aContext [
	"Associations, in the order that they are declared. Pharo 14's `tempNamed:` would look in the next instruction's scope."

	| names |
	names := [ self temporaryNamesIn: aContext ] on: Error do: [ :error | #(  ) ].
	^ (names asArray reject: [ :each | each beginsWith: 'RF' ]) collect: [ :each | each -> ([ aContext readVariableNamed: each ] on: Error do: [ :error | nil ]) ]
]
