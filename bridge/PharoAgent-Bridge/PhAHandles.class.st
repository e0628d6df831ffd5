"
I keep objects or stacks under short names, such as o3-kfq, and drop those that were used longest ago or not for a while. Saving the image drops them all.

The letters are new at each start of the VM, so a name from before a restart never means something else.
"
Class {
	#name : 'PhAHandles',
	#superclass : 'Object',
	#instVars : [
		'prefix',
		'limit',
		'onDrop',
		'entries',
		'count',
		'epoch',
		'reaper'
	],
	#classInstVars : [
		'objects',
		'stacks',
		'running'
	],
	#category : 'PharoAgent-Bridge-Debugging',
	#package : 'PharoAgent-Bridge',
	#tag : 'Debugging'
}

{ #category : 'dropping' }
PhAHandles class >> dropAll [

	stacks ifNotNil: [ stacks dropAll ].
	objects ifNotNil: [ objects dropAll ]
]

{ #category : 'accessing' }
PhAHandles class >> idleSeconds [

	^ 30 * 60
]

{ #category : 'accessing' }
PhAHandles class >> objects [

	^ objects ifNil: [ objects := self prefix: 'o' limit: 500 onDrop: [ :object |  ] ]
]

{ #category : 'instance creation' }
PhAHandles class >> prefix: aString limit: aCount onDrop: aBlock [

	PhASession register: self.
	^ self new setPrefix: aString limit: aCount onDrop: aBlock
]

{ #category : 'system startup' }
PhAHandles class >> shutDown: isImageQuitting [

	running := self stacks entries collect: [ :each | each target ] thenSelect: [ :each | each isInUse ].
	self dropAll
]

{ #category : 'accessing' }
PhAHandles class >> stacks [

	^ stacks ifNil: [ stacks := self prefix: 's' limit: 20 onDrop: [ :debuggee | debuggee drop ] ]
]

{ #category : 'system startup' }
PhAHandles class >> startUp: isImageStarting [

	isImageStarting ifTrue: [
		running ifNotNil: [ running do: [ :each | each abandon ] ].
		objects := stacks := nil ].
	running := nil
]

{ #category : 'accessing' }
PhAHandles >> at: aName [

	| entry |
	entry := entries detect: [ :each | each name = aName ] ifNone: [ PhARefusal signal: (self whyNo: aName) ].
	self touch: entry.
	^ entry target
]

{ #category : 'dropping' }
PhAHandles >> drop: anEntry [

	[ entries := entries copyWithout: anEntry ] valueUnpreemptively.
	onDrop value: anEntry target
]

{ #category : 'dropping' }
PhAHandles >> dropAll [

	entries reverseDo: [ :each | self drop: each ].
	reaper ifNotNil: [ reaper terminate ].
	reaper := nil
]

{ #category : 'dropping' }
PhAHandles >> dropTarget: anObject [

	entries do: [ :each | each target == anObject ifTrue: [ self drop: each ] ]
]

{ #category : 'dropping' }
PhAHandles >> dropUnusedFor: someSeconds [

	entries do: [ :each | each idleSeconds >= someSeconds ifTrue: [ self drop: each ] ]
]

{ #category : 'accessing' }
PhAHandles >> entries [
	"The one used last comes last."

	^ entries
]

{ #category : 'accessing' }
PhAHandles >> nameFor: anObject [

	| entry |
	entry := entries detect: [ :each | each target == anObject ] ifNone: [
		         count := count + 1.
		         PhAHandle named: prefix , count printString , '-' , epoch on: anObject ].
	self touch: entry.
	entries size > limit ifTrue: [ self drop: entries first ].
	reaper ifNil: [ self startReaper ].
	^ entry name
]

{ #category : 'initialization' }
PhAHandles >> setPrefix: aString limit: aCount onDrop: aBlock [

	prefix := aString.
	limit := aCount.
	onDrop := aBlock.
	entries := #(  ).
	count := 0.
	epoch := (1 to: 3) collect: [ :place | 'bcdfghjkmnpqrstvwxz' atWrap: Time microsecondClockValue // (19 ** place) ] as: String
]

{ #category : 'private' }
PhAHandles >> startReaper [

	reaper := PhAProcesses newProcessNamed: 'handles' doing: [
		          [ entries isEmpty ] whileFalse: [
			          (Delay forSeconds: 60) wait.
			          self dropUnusedFor: self class idleSeconds ].
		          reaper := nil ].
	reaper resume
]

{ #category : 'private' }
PhAHandles >> touch: anEntry [

	anEntry touch.
	[ entries := (entries copyWithout: anEntry) copyWith: anEntry ] valueUnpreemptively
]

{ #category : 'private' }
PhAHandles >> whyNo: aName [

	(aName matchesRegex: prefix , '\d+-[a-z]+') ifFalse: [
		^ '{1} is not a handle of this kind. Give it whole, as in {2}1-{3}.' format: { aName. prefix. epoch } ].
	(aName endsWith: '-' , epoch) ifFalse: [ ^ aName , ' is stale: it is from before the image restarted, or from another image. Run the code again.' ].
	^ '{1} is stale: it has ended or was dropped. The newest {2} are kept, until unused for {3} minutes or the image is saved. Run the code again.'
		  format: { aName. limit. self class idleSeconds // 60 }
]
