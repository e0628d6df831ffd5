"
I rename a method, reorder its arguments, or add or remove one.

The engine checks the preconditions, but would then change every implementor and every send of the selector, whatever they mean. So I have Pharo's rewriter change the family and the chosen uses alone.

`order` gives the old place of each new argument, and 0 for the added one.
"
Class {
	#name : 'PhAChangeSelector',
	#superclass : 'PhASelectorOperation',
	#category : 'PharoAgent-Bridge-Refactoring',
	#package : 'PharoAgent-Bridge',
	#tag : 'Refactoring'
}

{ #category : 'accessing' }
PhAChangeSelector class >> operationName [

	^ 'changeSelector'
]

{ #category : 'checking' }
PhAChangeSelector >> additionEngine [

	^ (self engine: #AddParameter)
		  model: self model
		  addParameterToMethod: self selector
		  in: self owner
		  newSelector: self to
		  permutation: (self order collect: [ :each | each = 0 ifTrue: [ -1 ] ifFalse: [ each ] ])
		  newArgs: { ((PhAPlatform refactoringClass: #RBArgumentName) name: (self at: #variable) value: (self at: #value)) }
]

{ #category : 'checking' }
PhAChangeSelector >> checkPreconditions [

	self preconditionEngine generateChanges.
	self to = self selector ifTrue: [ ^ self ].
	self family holders do: [ :each |
		(each includesSelector: self to) ifTrue: [ self refuse: each name , ' already has ' , self to printString ].
		self warnOfOverridesIn: each ].
	self family behaviors do: [ :each | self warnOfCompositionOf: each ]
]

{ #category : 'accessing' }
PhAChangeSelector >> environment [

	^ (PhAPlatform refactoringClass: #RBBrowserEnvironment) new forClasses: (self family methods collect: [ :each | each methodClass instanceSide ])
]

{ #category : 'rewriting' }
PhAChangeSelector >> newArgumentNameIn: aTree [

	| name |
	name := self at: #variable.
	aTree nodesDo: [ :node | (node isVariable and: [ node name = name ]) ifTrue: [ self refuse: 'The method already uses the name ' , name ] ].
	^ name
]

{ #category : 'accessing' }
PhAChangeSelector >> order [

	^ self at: #order
]

{ #category : 'rewriting' }
PhAChangeSelector >> placeholder: anIndex [

	^ anIndex = 0 ifTrue: [ '(' , (self at: #value) , ')' ] ifFalse: [ '``@argument' , anIndex printString ]
]

{ #category : 'checking' }
PhAChangeSelector >> preconditionEngine [

	(self order includes: 0) ifTrue: [ ^ self additionEngine ].
	self order size < self selector numArgs ifTrue: [
		^ (self engine: #RemoveParameter) model: self model removeParameter: (self at: #variable) in: self owner selector: self selector ].
	^ (self engine: #RenameMethod) model: self model renameMethod: self selector in: self owner to: self to permutation: self order
]

{ #category : 'rewriting' }
PhAChangeSelector >> renameSymbolsAt: positions in: aTree [

	(self usesIn: aTree) do: [ :node |
		(node isMessage not and: [ positions includes: node start ]) ifTrue: [ node replaceWith: (node class value: self to) ] ]
]

{ #category : 'rewriting' }
PhAChangeSelector >> rewriteApartAt: positions in: aSource [
	"A selector such as e3 would become part of a number that it touches, and the rewriter would then format the whole method."

	| joins spaced |
	joins := positions select: [ :each | self to first isLetter and: [ (aSource at: each - 1) isAlphaNumeric ] ].
	spaced := joins sorted reversed inject: aSource into: [ :source :each | (source first: each - 1) , ' ' , (source allButFirst: each - 1) ].
	^ self rewriteUsesAt: (positions collect: [ :each | each + (joins count: [ :join | join <= each ]) ]) in: spaced
]

{ #category : 'rewriting' }
PhAChangeSelector >> rewritePatternOf: aSource [
	"The pattern is replaced as text, so that the body stays as it was written."

	| tree names end |
	tree := self parse: aSource.
	names := self order collect: [ :each | each = 0 ifTrue: [ self newArgumentNameIn: tree ] ifFalse: [ tree argumentNames at: each ] ].
	end := tree arguments ifEmpty: [ tree keywordsPositions first + self selector size - 1 ] ifNotEmpty: [ :all | all last stop ].
	^ (self send: self to with: names) , (aSource allButFirst: end)
]

{ #category : 'rewriting' }
PhAChangeSelector >> rewriteUsesAt: positions in: aSource [

	| tree rewriter |
	tree := self parse: aSource.
	rewriter := self rewriter.
	rewriter
		replace: '``@receiver ' , (self send: self selector with: ((1 to: self selector numArgs) collect: [ :each | self placeholder: each ]))
		with: '``@receiver ' , (self send: self to with: (self order collect: [ :each | self placeholder: each ]))
		when: [ :node | positions includes: (PhAPosition indexOf: node) ].
	self renameSymbolsAt: positions in: tree.
	rewriter executeTree: tree.
	^ rewriter tree newSource
]

{ #category : 'rewriting' }
PhAChangeSelector >> send: aSelector with: texts [

	texts ifEmpty: [ ^ aSelector asString ].
	^ ' ' join: (aSelector keywords with: texts collect: [ :keyword :text | keyword , ' ' , text ])
]

{ #category : 'running' }
PhAChangeSelector >> steps [

	| sources |
	self checkPreconditions.
	sources := IdentityDictionary new.
	(self at: #chosen) do: [ :each | | method |
		method := PhADefinitions methodAt: each.
		sources at: method put: (self rewriteApartAt: (each at: #positions) in: method sourceCode) ].
	self family methods do: [ :each |
		sources at: each put: (self rewritePatternOf: (sources at: each ifAbsent: [ each sourceCode ])) ].
	^ sources keys collect: [ :each | self stepFor: each source: (sources at: each) ]
]

{ #category : 'accessing' }
PhAChangeSelector >> to [

	^ (self at: #to) asSymbol
]

{ #category : 'checking' }
PhAChangeSelector >> warnOfOverridesIn: aBehavior [
	"The engine sees only the family's classes here."

	aBehavior allSuperclasses , aBehavior allSubclasses do: [ :each |
		(each includesSelector: self to) ifTrue: [
			warnings add: each name , '>>' , self to , ' exists in the same hierarchy, so one would override the other.' ] ]
]
