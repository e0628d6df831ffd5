"
I list the image's processes, and end one. The bridge's own, and those that Pharo cannot run without, are never ended.
"
Class {
	#name : 'PhAListProcesses',
	#superclass : 'PhADebuggingOperation',
	#category : 'PharoAgent-Bridge-Debugging',
	#package : 'PharoAgent-Bridge',
	#tag : 'Debugging'
}

{ #category : 'accessing' }
PhAListProcesses class >> limit [

	^ 40
]

{ #category : 'accessing' }
PhAListProcesses class >> operationName [

	^ 'processes'
]

{ #category : 'accessing' }
PhAListProcesses class >> vitalStarters [
	"The classes whose code starts a process that Pharo needs."

	^ #( #DelayBasicScheduler #ProcessorScheduler #SmalltalkImage #FinalizationProcess #MorphicUIManager #MorphicRenderLoop
	     #UIManager #WorldMorph #TFCallbackQueue #OSWindowDriver #SessionManager #WorkingSession #SnapshotOperation )
]

{ #category : 'running' }
PhAListProcesses >> answer [

	| ended processes |
	ended := (self at: #end) ifNotNil: [ :name | self end: (self processNamed: name) ].
	processes := (self at: #handle) ifNil: [ self processes ] ifNotNil: [ :name | { self processNamed: name } ].
	^ {
		  (#ended -> ended).
		  (#total -> processes size).
		  (#processes -> ((processes first: (processes size min: self class limit)) collect: [ :each | self describe: each ])) } asDictionary
]

{ #category : 'private' }
PhAListProcesses >> describe: aProcess [

	| stack |
	stack := PhAStack own: job ownPackages leading: ((self at: #handle) ifNil: [ 1 ] ifNotNil: [ 20 ]).
	^ {
		  (#handle -> (PhAHandles objects nameFor: aProcess)).
		  (#name -> (PhAText limit: aProcess name trimBoth to: 80)).
		  (#priority -> aProcess priority).
		  (#state -> (aProcess isSuspended ifTrue: [ #suspended ] ifFalse: [
				    (aProcess suspendingList isKindOf: Semaphore) ifTrue: [ #waiting ] ifFalse: [ #running ] ])).
		  (#owner -> (self ownerOf: aProcess)).
		  (#stack -> (stack framesFrom: aProcess suspendedContext)) } asDictionary
]

{ #category : 'running' }
PhAListProcesses >> end: aProcess [

	| description owner |
	owner := self ownerOf: aProcess.
	owner = #bridge ifTrue: [
		PhARefusal signal: aProcess name , ' belongs to pharo-agent, and was not ended. Cancel a long call with the job tool, and drop a stack with debug.' ].
	owner = #pharo ifTrue: [ PhARefusal signal: 'Pharo cannot run without ' , aProcess name , ', so it was not ended. image_restart starts afresh.' ].
	description := self describe: aProcess.
	^ description
		  at: #isUnwound put: (PhAProcesses end: aProcess);
		  yourself
]

{ #category : 'private' }
PhAListProcesses >> ownerOf: aProcess [

	| starter |
	starter := (self starterOf: aProcess) ifNil: [ ^ #bridge ].
	starter package == self class package ifTrue: [ ^ #bridge ].
	^ (starter withAllSuperclasses anySatisfy: [ :each | self class vitalStarters includes: each name ]) ifTrue: [ #pharo ] ifFalse: [ #user ]
]

{ #category : 'private' }
PhAListProcesses >> processNamed: aName [

	| process |
	process := PhAHandles objects at: aName.
	((PhAText classOf: process) includesBehavior: Process) ifFalse: [ PhARefusal signal: aName , ' is not a process.' ].
	process isTerminated ifTrue: [ PhARefusal signal: 'Process ' , aName , ' has ended already.' ].
	^ process
]

{ #category : 'private' }
PhAListProcesses >> processes [
	"The user's come first. A suspended process that nothing refers to is only garbage."

	(self unended anySatisfy: [ :each | each isSuspended and: [ (self ownerOf: each) = #user ] ]) ifTrue: [ Smalltalk garbageCollect ].
	^ self unended sorted: [ :each | #( #user #pharo #bridge ) indexOf: (self ownerOf: each) ] ascending , [ :each | each priority ] descending
]

{ #category : 'private' }
PhAListProcesses >> starterOf: aProcess [
	"The class with the block that was forked. Nil for a process with no stack to read, such as the active one."

	| root |
	root := (aProcess suspendedContext ifNil: [ ^ nil ]) bottomContext.
	^ ((PhAText classOf: root receiver) includesBehavior: BlockClosure)
		  ifTrue: [ root receiver method method methodClass instanceSide ]
		  ifFalse: [ root homeMethod methodClass instanceSide ]
]

{ #category : 'private' }
PhAListProcesses >> unended [

	^ Process allSubInstances asArray reject: [ :each | each isTerminated or: [ each == Processor activeProcess ] ]
]
