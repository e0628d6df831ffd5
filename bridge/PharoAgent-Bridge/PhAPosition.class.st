"
I am the place in its source where a frame stands: the expression that the top frame runs next, or that any other is in the middle of.
"
Class {
	#name : 'PhAPosition',
	#superclass : 'Object',
	#instVars : [
		'context',
		'node',
		'source'
	],
	#category : 'PharoAgent-Bridge-Debugging',
	#package : 'PharoAgent-Bridge',
	#tag : 'Debugging'
}

{ #category : 'accessing' }
PhAPosition class >> indexOf: aNode [
	"A send stands at its selector, since its receiver may be lines above."

	^ aNode isMessage ifTrue: [ aNode keywordsPositions first ] ifFalse: [ aNode start ]
]

{ #category : 'accessing' }
PhAPosition class >> lineAt: anIndex in: aString [

	^ ((aString first: (anIndex - 1 min: aString size max: 0)) occurrencesOf: Character cr) + 1
]

{ #category : 'instance creation' }
PhAPosition class >> of: aContext isTop: aBoolean [

	^ self new setContext: aContext isTop: aBoolean
]

{ #category : 'describing' }
PhAPosition >> describe [

	| isEnd |
	self nodeInSource ifNil: [ ^ Dictionary new ].
	isEnd := node isMethod or: [ node isSequence ].
	^ {
		  (#line -> (self class lineAt: (isEnd ifTrue: [ node stop ] ifFalse: [ self class indexOf: node ]) in: source)).
		  (#text -> (isEnd ifTrue: [ '(its end)' ] ifFalse: [ self text ])) } asDictionary
]

{ #category : 'testing' }
PhAPosition >> isInSource [
	"False in the code that a MetaLink adds."

	^ node isNotNil and: [ node start > 0 and: [ node stop >= node start ] ]
]

{ #category : 'private' }
PhAPosition >> nextNode [
	"Setting up temporaries counts as the first statement, and making a block as the send that takes it."

	| code next |
	code := context compiledCode.
	next := code sourceNodeForPC: context pc.
	(InstructionStream on: code pc: context pc) willReturn ifTrue: [ ^ next ].
	(next == code sourceNode or: [ next == code sourceNode body ]) ifTrue: [ ^ next statements first ].
	^ (next isBlock and: [ next parent isMessage ]) ifTrue: [ next parent ] ifFalse: [ next ]
]

{ #category : 'accessing' }
PhAPosition >> nodeInSource [
	"From the code of a MetaLink, that is the statement which comes next."

	| pc |
	node ifNil: [ ^ nil ].
	pc := context pc.
	[ self isInSource or: [ pc isNil or: [ pc > context endPC ] ] ] whileFalse: [
		node := context compiledCode sourceNodeForPC: pc.
		pc := pc + 1 ].
	^ self isInSource ifTrue: [ node ]
]

{ #category : 'initialization' }
PhAPosition >> setContext: aContext isTop: isTop [
	"A frame is still worth showing where Pharo cannot map it to its source."

	context := aContext.
	[
	source := aContext homeMethod ast source.
	node := isTop ifTrue: [ self nextNode ] ifFalse: [ aContext sourceNodeExecuted ] ]
		on: Error
		do: [ :error | node := nil ]
]

{ #category : 'accessing' }
PhAPosition >> statement [
	"Where the statement starts, or nil between statements."

	| each |
	self isInSource ifFalse: [ ^ nil ].
	each := node.
	[ each parent isNil ] whileFalse: [
		each parent isSequence ifTrue: [ ^ each start ].
		each := each parent ].
	^ nil
]

{ #category : 'describing' }
PhAPosition >> text [

	^ PhAText limit: (' ' join: (source copyFrom: node start to: (node stop min: source size)) substrings) to: 100
]
