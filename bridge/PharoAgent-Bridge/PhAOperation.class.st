"
I am one kind of request. A subclass answers its `operationName` on the class side and plain data from `run`.

An operation that this image cannot do answers false to `isAvailable`, and the others still work.
"
Class {
	#name : 'PhAOperation',
	#superclass : 'Object',
	#instVars : [
		'job',
		'arguments'
	],
	#category : 'PharoAgent-Bridge-Operations',
	#package : 'PharoAgent-Bridge',
	#tag : 'Operations'
}

{ #category : 'accessing' }
PhAOperation class >> availableNames [

	^ (self allSubclasses select: [ :each | each operationName isNotNil and: [ each isAvailable ] ]) asArray collect: [ :each | each operationName ]
]

{ #category : 'testing' }
PhAOperation class >> isAvailable [

	^ true
]

{ #category : 'instance creation' }
PhAOperation class >> job: aJob arguments: aDictionary [

	^ self new setJob: aJob arguments: aDictionary
]

{ #category : 'accessing' }
PhAOperation class >> named: aName [

	^ self allSubclasses detect: [ :each | each operationName = aName ] ifNone: [ nil ]
]

{ #category : 'accessing' }
PhAOperation class >> operationName [

	^ nil
]

{ #category : 'accessing' }
PhAOperation class >> priority [

	^ Processor userSchedulingPriority
]

{ #category : 'accessing' }
PhAOperation >> at: aName [

	^ arguments at: aName ifAbsent: [ nil ]
]

{ #category : 'testing' }
PhAOperation >> keepsFailedStack [
	"True where a failure is in the user's code, and worth debugging."

	^ false
]

{ #category : 'accessing' }
PhAOperation >> partialResult [
	"What is known so far, for the answer to an interrupted request."

	^ nil
]

{ #category : 'testing' }
PhAOperation >> recordsChanges [
	"False where the keeper already knows what changes."

	^ true
]

{ #category : 'running' }
PhAOperation >> run [

	^ self subclassResponsibility
]

{ #category : 'initialization' }
PhAOperation >> setJob: aJob arguments: aDictionary [

	job := aJob.
	arguments := aDictionary
]
