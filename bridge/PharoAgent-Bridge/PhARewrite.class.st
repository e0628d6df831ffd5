"
I find the code that matches one of Pharo's patterns, such as `@list size = 0, and with a replacement rewrite it. With no pattern I format the methods instead.
"
Class {
	#name : 'PhARewrite',
	#superclass : 'PhARefactoringOperation',
	#instVars : [
		'matches'
	],
	#category : 'PharoAgent-Bridge-Refactoring',
	#package : 'PharoAgent-Bridge',
	#tag : 'Refactoring'
}

{ #category : 'accessing' }
PhARewrite class >> operationName [

	^ 'rewrite'
]

{ #category : 'running' }
PhARewrite >> format: aMethod [

	^ self stepFor: aMethod source: (self parse: aMethod sourceCode) formattedCode
]

{ #category : 'running' }
PhARewrite >> methods [

	^ (self at: #references)
		  ifNil: [ self methodsInScope ]
		  ifNotNil: [ :references | references flatCollect: [ :each | PhADefinitions methodsAt: each ] ]
]

{ #category : 'running' }
PhARewrite >> noteMatch: aNode [
	"A search takes no match, so the rewriter goes on into it and finds those inside."

	matches add: (Dictionary with: #position -> aNode start).
	^ (self at: #to) isNotNil
]

{ #category : 'running' }
PhARewrite >> patternRewriter [

	| pattern |
	pattern := PhAText inward: (self at: #pattern).
	^ [
	  self rewriter
		  replace: pattern
		  with: (PhAText inward: ((self at: #to) ifNil: [ pattern ]))
		  when: [ :node | self noteMatch: node ];
		  yourself ]
		  on: Error
		  do: [ :error | self refuse: 'The pattern or its replacement does not parse: ' , (PhAFailure messageOf: error) ]
]

{ #category : 'running' }
PhARewrite >> rewrite: aMethod with: aRewriter [

	| known isChanged |
	known := matches size.
	isChanged := aRewriter executeTree: ([ self parse: aMethod sourceCode ] on: Error do: [ :error | ^ nil ]).
	known + 1 to: matches size do: [ :index | (matches at: index) at: #method put: (PhADefinitions ofMethod: aMethod) ].
	^ isChanged ifTrue: [ self stepFor: aMethod source: aRewriter tree newSource ]
]

{ #category : 'running' }
PhARewrite >> run [

	matches := OrderedCollection new.
	^ super run at: #matches put: matches asArray; yourself
]

{ #category : 'running' }
PhARewrite >> steps [

	| methods rewriter |
	methods := self methods.
	rewriter := (self at: #pattern) ifNotNil: [ self patternRewriter ].
	^ (methods withIndexCollect: [ :method :index |
		   job beginStep: 'Reading methods'.
		   job done: index of: methods size.
		   rewriter ifNil: [ self format: method ] ifNotNil: [ self rewrite: method with: rewriter ] ]) copyWithout: nil
]
