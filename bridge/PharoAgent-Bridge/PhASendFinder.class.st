"
I tell a method that sends a selector from one that only holds it as a symbol.
"
Class {
	#name : 'PhASendFinder',
	#superclass : 'Object',
	#instVars : [
		'selector'
	],
	#category : 'PharoAgent-Bridge-Queries',
	#package : 'PharoAgent-Bridge',
	#tag : 'Queries'
}

{ #category : 'instance creation' }
PhASendFinder class >> for: aSelector [

	^ self new setSelector: aSelector
]

{ #category : 'private' }
PhASendFinder >> isInBytecodesOf: aMethod [
	"Unlike sendsSelector:, this stops at the first send, and skips the blocks that cannot hold one."

	| isSpecial |
	isSpecial := (Smalltalk specialSelectorIndexOrNil: selector) isNotNil.
	aMethod withAllBlocksDo: [ :code |
		(isSpecial or: [ code allLiterals pointsTo: selector ]) ifTrue: [
			| scanner |
			scanner := InstructionStream on: code.
			(scanner scanFor: [ :byte | scanner selectorToSendOrSelf == selector ]) ifTrue: [ ^ true ] ] ].
	^ false
]

{ #category : 'private' }
PhASendFinder >> isInlinedIn: aMethod [
	"The compiler keeps an inlined selector as a literal. A literal that the source does not spell as a symbol can be nothing else."

	| source |
	(self isLiteralOf: aMethod) ifFalse: [ ^ false ].
	source := PhADefinitions sourceOf: aMethod.
	^ ((source includesSubstring: '#' , selector) or: [ source includesSubstring: '#''' , selector ]) not
]

{ #category : 'private' }
PhASendFinder >> isLiteralOf: aMethod [

	aMethod withAllBlocksDo: [ :code |
		1 to: code numLiterals - code literalsToSkip do: [ :index | (code literalAt: index) == selector ifTrue: [ ^ true ] ] ].
	^ false
]

{ #category : 'testing' }
PhASendFinder >> isSentBy: aMethod [
	"The bytecodes show most sends. Parsing is slow, and is left for the doubtful cases."

	^ (self isInBytecodesOf: aMethod) or: [
		  (self isInlinedIn: aMethod) or: [
			  aMethod sourceCode isNil or: [ aMethod parseTree sendNodes anySatisfy: [ :each | each selector = selector ] ] ] ]
]

{ #category : 'initialization' }
PhASendFinder >> setSelector: aSymbol [

	selector := aSymbol
]
