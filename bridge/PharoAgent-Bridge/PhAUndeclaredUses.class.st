"
I am the variables that were undeclared when a method was compiled. Pharo compiles each use of one as a send, so a frame goes on running other bytecodes than its source gives once the name is declared.
"
Class {
	#name : 'PhAUndeclaredUses',
	#superclass : 'Object',
	#instVars : [
		'method'
	],
	#category : 'PharoAgent-Bridge-Debugging',
	#package : 'PharoAgent-Bridge',
	#tag : 'Debugging'
}

{ #category : 'instance creation' }
PhAUndeclaredUses class >> in: aMethod [

	^ self new setMethod: aMethod
]

{ #category : 'private' }
PhAUndeclaredUses >> instructionsOf: aCompiledCode [
	"As messages: each is sent to a client that understands none."

	| stream |
	stream := InstructionStream on: aCompiledCode.
	^ Array streamContents: [ :messages |
		  [ stream atEnd ] whileFalse: [
			  [ stream interpretNextInstructionFor: nil ] on: MessageNotUnderstood do: [ :error |
				  messages nextPut: error message.
				  error resume: nil ] ] ]
]

{ #category : 'testing' }
PhAUndeclaredUses >> isEmpty [

	^ #( #runtimeUndeclaredReadInContext: #runtimeUndeclaredWrite:inContext: ) noneSatisfy: [ :each | method hasLiteral: each ]
]

{ #category : 'testing' }
PhAUndeclaredUses >> isOutdated [

	^ self variables anySatisfy: [ :each | self misses: each ]
]

{ #category : 'mapping' }
PhAUndeclaredUses >> keepPlaces [
	"Pharo finds a frame's place by compiling its method's tree, so the method gets one that compiles as it did. Asking for the `ast` has Pharo replace an installed method, which must not keep that tree."

	(self isEmpty or: [ method hasProperty: #ast ]) ifTrue: [ ^ self ].
	[ method ast ] on: Error do: [ :error | ^ self ].
	method isInstalled ifTrue: [ ^ self ].
	method propertyAt: #ast put: self treeAsCompiled.
	method removeProperty: #bcToASTCache ifAbsent: [  ]
]

{ #category : 'testing' }
PhAUndeclaredUses >> misses: aVariable [
	"A new global takes the place of the undeclared variable in old code. A new instance variable cannot."

	^ aVariable isUndeclaredVariable and: [
		  (method methodClass lookupVar: aVariable name) ifNil: [ false ] ifNotNil: [ :present | present isUndeclaredVariable not ] ]
]

{ #category : 'initialization' }
PhAUndeclaredUses >> setMethod: aMethod [

	method := aMethod
]

{ #category : 'private' }
PhAUndeclaredUses >> treeAsCompiled [

	| tree |
	tree := method parseTree.
	self variables do: [ :each |
		| undeclared |
		undeclared := UndeclaredVariable named: each name.
		tree nodesDo: [ :node | (node isVariable and: [ node name = each name and: [ node isLocalVariable not ] ]) ifTrue: [ node variable: undeclared ] ] ].
	^ tree
]

{ #category : 'private' }
PhAUndeclaredUses >> variables [
	"Only an undeclared variable is pushed itself, in place of its value."

	| found |
	self isEmpty ifTrue: [ ^ #(  ) ].
	found := IdentitySet new.
	method withAllBlocks do: [ :code |
		(self instructionsOf: code) do: [ :each |
			(each selector = #pushConstant: and: [ each argument isKindOf: LiteralVariable ]) ifTrue: [ found add: each argument ] ] ].
	^ found
]
