"
I apply a change set through a PhATransaction, unless the image holds changes that the keeper has not yet seen.
"
Class {
	#name : 'PhAApply',
	#superclass : 'PhAOperation',
	#category : 'PharoAgent-Bridge-Operations',
	#package : 'PharoAgent-Bridge',
	#tag : 'Operations'
}

{ #category : 'accessing' }
PhAApply class >> operationName [

	^ 'apply'
]

{ #category : 'testing' }
PhAApply >> isStale [

	| definitions |
	definitions := (self at: #steps) collect: [ :each | each at: #install ifAbsent: [ each at: #remove ] ].
	PhARecorder default reportBeforeChanging: (definitions collect: [ :each | PhATouch classNameIn: each ] as: Set).
	^ (self at: #seen) ifNil: [ false ] ifNotNil: [ :seen | seen ~= PhARecorder default reportCount ]
]

{ #category : 'testing' }
PhAApply >> recordsChanges [

	^ false
]

{ #category : 'running' }
PhAApply >> run [

	| transaction steps |
	self isStale ifTrue: [ ^ Dictionary with: #stale -> true ].
	steps := self at: #steps.
	transaction := PhATransaction strict: (self at: #strict).
	transaction rename: (self at: #renames).
	transaction apply: steps eachDoing: [ :index |
		job beginStep: 'Compiling'.
		job done: index of: steps size ].
	^ { (#problems -> transaction problems). (#warnings -> transaction warnings) } asDictionary
]
