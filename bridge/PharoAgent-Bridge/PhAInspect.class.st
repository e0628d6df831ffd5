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

	| object inspection answer |
	object := self object.
	inspection := PhAInspection of: object raw: (self at: #raw) == true.
	answer := self describeValue: object upTo: (inspection isText ifTrue: [ 60 ] ifFalse: [ 300 ]).
	answer at: #handle put: (PhAHandles objects nameFor: object).
	answer at: #total put: inspection size.
	answer at: #unit put: (inspection isText ifTrue: [ #character ] ifFalse: [ inspection isRaw ifTrue: [ #variable ] ifFalse: [ #element ] ]).
	((self at: #raw) ~~ true and: [ PhAPicture canDraw: object ]) ifTrue: [ ^ answer at: #picture put: (PhAPicture of: object) describe; yourself ].
	inspection isText
		ifTrue: [ answer at: #characters put: (self pageOfText: object) ]
		ifFalse: [ answer at: #parts put: (self pageOf: inspection) ].
	^ answer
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
	^ (anInspection from: offset + 1 to: (offset + self class pageSize min: anInspection size) labelledBy: printer)
		  collect: [ :each | self describeValue: each value named: each key ]
]

{ #category : 'private' }
PhAInspect >> pageOfText: aString [

	| offset |
	offset := (self at: #offset) min: aString size.
	^ (aString copyFrom: offset + 1 to: (offset + self class textPageSize min: aString size)) asString
]
