"
I am a request that only reads and is soon done. I outrank evaluated code, so reading goes on while that runs.
"
Class {
	#name : 'PhAQuery',
	#superclass : 'PhAOperation',
	#category : 'PharoAgent-Bridge-Queries',
	#package : 'PharoAgent-Bridge',
	#tag : 'Queries'
}

{ #category : 'accessing' }
PhAQuery class >> priority [

	^ Processor userSchedulingPriority + 1
]

{ #category : 'initialization' }
PhAQuery >> setJob: aJob arguments: aDictionary [

	super setJob: aJob arguments: aDictionary.
	aJob ifNotNil: [ PhAMethodIndex noteQuery: aJob ]
]
