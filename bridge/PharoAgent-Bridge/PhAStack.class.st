"
I trim a stack to what a reader needs: the first few frames, then only those in the project's own packages. A frame that repeats, as in a recursion, is given once with its count.
"
Class {
	#name : 'PhAStack',
	#superclass : 'Object',
	#instVars : [
		'ownPackages',
		'leading'
	],
	#category : 'PharoAgent-Bridge-Reporting',
	#package : 'PharoAgent-Bridge',
	#tag : 'Reporting'
}

{ #category : 'instance creation' }
PhAStack class >> own: packageNames [

	^ self own: packageNames leading: 6
]

{ #category : 'instance creation' }
PhAStack class >> own: packageNames leading: aCount [

	^ self new setOwn: packageNames leading: aCount
]

{ #category : 'private' }
PhAStack >> addLineOf: aContext to: aFrame [
	"A frame is still worth showing where Pharo cannot map it to its source."

	[
	| node source lineNumber |
	node := (PhAPosition of: aContext isTop: false) nodeInSource.
	source := node methodNode source.
	lineNumber := PhAPosition lineAt: (PhAPosition indexOf: node) in: source.
	aFrame at: #line put: lineNumber.
	aFrame at: #text put: (PhAText limit: (source lineNumber: lineNumber) trimBoth to: 120) ]
		on: Error
		do: [ :error | error return ]
]

{ #category : 'private' }
PhAStack >> contextsFrom: aContext [
	"Stops where the bridge called the work, and looks only so far into a runaway stack."

	| contexts context |
	contexts := OrderedCollection new.
	context := aContext.
	[ context isNil or: [ contexts size >= 1000 or: [ self isEntry: context ] ] ] whileFalse: [
		contexts add: context.
		context := context sender ].
	^ contexts
]

{ #category : 'describing' }
PhAStack >> describe: aContext times: aCount [

	| method frame |
	method := aContext compiledCode method.
	frame := PhADefinitions writtenReferenceTo: method.
	frame at: #isBlock put: aContext isBlockContext.
	frame at: #isScript put: method isDoIt.
	frame at: #receiverClass put: (PhAText classOf: aContext receiver) name.
	frame at: #times put: aCount.
	(self isOwn: method) ifTrue: [ self addLineOf: aContext to: frame ].
	^ frame
]

{ #category : 'private' }
PhAStack >> firstOfEachPlace: contexts [

	| seen |
	seen := Set new.
	^ contexts select: [ :each |
		  | isFirst |
		  isFirst := (seen includes: (self placeOf: each)) not.
		  seen add: (self placeOf: each).
		  isFirst and: [ (PhAFrames isBridge: each) not ] ]
]

{ #category : 'describing' }
PhAStack >> framesFrom: aContext [

	| contexts places kept |
	contexts := self contextsFrom: aContext.
	places := (contexts collect: [ :each | self placeOf: each ]) asBag.
	kept := OrderedCollection new.
	(self firstOfEachPlace: contexts) withIndexDo: [ :context :index |
		(kept size < 20 and: [ index <= leading or: [ self isOwn: context compiledCode method ] ]) ifTrue: [
			kept add: (self describe: context times: (places occurrencesOf: (self placeOf: context))) ] ].
	^ kept asArray
]

{ #category : 'private' }
PhAStack >> isEntry: aContext [

	^ #( #evaluateDoIt: #runCase #printValue: #callUserCode: ) includes: aContext selector
]

{ #category : 'private' }
PhAStack >> isOwn: aMethod [

	^ aMethod isDoIt or: [ ownPackages includes: (PhADefinitions packageNameOf: aMethod) ]
]

{ #category : 'private' }
PhAStack >> placeOf: aContext [

	^ Array with: aContext compiledCode identityHash with: aContext pc
]

{ #category : 'initialization' }
PhAStack >> setOwn: packageNames leading: aCount [

	ownPackages := packageNames.
	leading := aCount
]
