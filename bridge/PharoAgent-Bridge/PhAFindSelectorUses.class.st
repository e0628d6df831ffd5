"
I answer what a change of selector would touch: the method's family, the other implementors, and each use with how surely it means the family.
"
Class {
	#name : 'PhAFindSelectorUses',
	#superclass : 'PhASelectorOperation',
	#category : 'PharoAgent-Bridge-Refactoring',
	#package : 'PharoAgent-Bridge',
	#tag : 'Refactoring'
}

{ #category : 'accessing' }
PhAFindSelectorUses class >> operationName [

	^ 'selectorUses'
]

{ #category : 'running' }
PhAFindSelectorUses >> describeUser: aMethod [

	| uses |
	uses := (self usesIn: (self parse: aMethod sourceCode)) asArray collect: [ :node |
		        {
			        (#position -> (PhAPosition indexOf: node)).
			        (#isSymbol -> node isMessage not).
			        (#meaning -> (self meaningOf: node in: aMethod methodClass)) } asDictionary ].
	^ { (#method -> (PhADefinitions ofMethod: aMethod)). (#uses -> uses) } asDictionary
]

{ #category : 'running' }
PhAFindSelectorUses >> meaningOf: aNode in: aBehavior [

	(aNode isMessage and: [ aNode receiver isVariable and: [ #( 'self' 'super' ) includes: aNode receiver name ] ]) ifFalse: [ ^ #unknown ].
	(self family answersSelfSendsIn: aBehavior) ifTrue: [ ^ #family ].
	^ (self family mayAnswerSelfSendsIn: aBehavior) ifTrue: [ #unknown ] ifFalse: [ #other ]
]

{ #category : 'running' }
PhAFindSelectorUses >> run [

	| users |
	users := self methodsInScope select: [ :each | each hasSelector: self selector ].
	^ {
		  (#family -> (self family methods collect: [ :each | PhADefinitions methodReferenceTo: each ])).
		  (#strangers -> (self family strangers collect: [ :each | PhADefinitions methodReferenceTo: each ])).
		  (#relativesOutOfScope -> (self family relativesOutOfScope collect: [ :each | PhADefinitions methodReferenceTo: each ])).
		  (#users -> (users collect: [ :each | self describeUser: each ])) } asDictionary
]
