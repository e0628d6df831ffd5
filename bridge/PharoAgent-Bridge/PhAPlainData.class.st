"
I turn what a user's handler answers into data that JSON can carry, or refuse it with the reason.
"
Class {
	#name : 'PhAPlainData',
	#superclass : 'Object',
	#category : 'PharoAgent-Bridge-Extensions',
	#package : 'PharoAgent-Bridge',
	#tag : 'Extensions'
}

{ #category : 'converting' }
PhAPlainData class >> from: anObject [

	^ self from: anObject depth: 0
]

{ #category : 'private' }
PhAPlainData class >> from: anObject depth: aCount [

	aCount > 50 ifTrue: [ PhARefusal signal: 'Its answer holds itself, or is nested more than 50 deep.' ].
	(anObject isNil or: [ anObject isInteger or: [ anObject isKindOf: Boolean ] ]) ifTrue: [ ^ anObject ].
	(anObject isNumber and: [ anObject asFloat isFinite ]) ifTrue: [ ^ anObject asFloat ].
	anObject isCollection ifTrue: [ ^ self fromCollection: anObject depth: aCount ].
	(anObject respondsTo: #asDictionary) ifFalse: [ self refuse: anObject ].
	^ self from: anObject asDictionary depth: aCount + 1
]

{ #category : 'private' }
PhAPlainData class >> fromCollection: aCollection depth: aCount [

	aCollection isString ifTrue: [ ^ self withinLimit: aCollection ].
	aCollection isText ifTrue: [ ^ self withinLimit: aCollection asString ].
	aCollection isDictionary ifTrue: [
		^ OrderedDictionary newFrom: (aCollection associations collect: [ :each | each key asString -> (self from: each value depth: aCount + 1) ]) ].
	aCollection class isBytes ifTrue: [ self refuse: aCollection ].
	^ aCollection asArray collect: [ :each | self from: each depth: aCount + 1 ]
]

{ #category : 'private' }
PhAPlainData class >> refuse: anObject [

	PhARefusal signal: 'Its answer holds ' , (PhAText safelyPrint: anObject upTo: 60) , ' (' , anObject class name , '), which JSON cannot carry.'
]

{ #category : 'private' }
PhAPlainData class >> withinLimit: aString [

	aString size > (16 * 1024 * 1024) ifTrue: [ PhARefusal signal: 'Its answer holds a string that is longer than the limit of 16 MB.' ].
	^ aString
]
