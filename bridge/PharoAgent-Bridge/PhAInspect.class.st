"
I show one page of an object's parts, each with a handle to go on from. An object keeps its handle, so a cycle shows as a handle that was seen before.
"
Class {
	#name : 'PhAInspect',
	#superclass : 'PhADebuggingOperation',
	#category : 'PharoAgent-Bridge-Debugging',
	#package : 'PharoAgent-Bridge',
	#tag : 'Debugging'
}

{ #category : 'accessing' }
PhAInspect class >> operationName [

	^ 'inspect'
]

{ #category : 'accessing' }
PhAInspect class >> pageSize [

	^ 30
]

{ #category : 'accessing' }
PhAInspect class >> textPageSize [

	^ 4000
]

{ #category : 'running' }
PhAInspect >> answer [

	| object inspection |
	object := self object.
	inspection := PhAInspection of: object raw: self isRaw.
	^ (printer describe: object upTo: (inspection isText ifTrue: [ 60 ] ifFalse: [ 300 ]))
		  at: #handle put: (PhAHandles objects nameFor: object);
		  at: #total put: inspection size;
		  at: #unit put: inspection unit;
		  add: (self contentsOf: object in: inspection);
		  yourself
]

{ #category : 'private' }
PhAInspect >> contentsOf: anObject in: anInspection [

	(self isRaw not and: [ PhAPicture canDraw: anObject ]) ifTrue: [ ^ #picture -> (PhAPicture of: anObject) describe ].
	^ anInspection isText ifTrue: [ #characters -> (self pageOfText: anObject) ] ifFalse: [ #parts -> (self pageOf: anInspection) ]
]

{ #category : 'private' }
PhAInspect >> isRaw [

	^ (self at: #raw) == true
]

{ #category : 'private' }
PhAInspect >> object [

	| object |
	object := (self at: #handle) ifNotNil: [ :name | PhAHandles objects at: name ].
	(self at: #code) ifNil: [ ^ object ].
	^ (PhAScript source: (self at: #code))
		  receiver: object;
		  evaluate
]

{ #category : 'private' }
PhAInspect >> pageOf: anInspection [

	| offset |
	offset := self at: #offset.
	^ printer describeVariables: (anInspection from: offset + 1 to: (offset + self class pageSize min: anInspection size) labelledBy: printer)
]

{ #category : 'private' }
PhAInspect >> pageOfText: aString [

	| offset |
	offset := (self at: #offset) min: aString size.
	^ (aString copyFrom: offset + 1 to: (offset + self class textPageSize min: aString size)) asString
]
