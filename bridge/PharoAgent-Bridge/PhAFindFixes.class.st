"
I answer the critiques that Pharo can fix, in source order, each with the steps of its fix. I change nothing.
"
Class {
	#name : 'PhAFindFixes',
	#superclass : 'PhACritique',
	#category : 'PharoAgent-Bridge-Browsing',
	#package : 'PharoAgent-Bridge',
	#tag : 'Browsing'
}

{ #category : 'testing' }
PhAFindFixes class >> isAvailable [

	^ super isAvailable and: [ PhAListRules isAvailable ]
]

{ #category : 'accessing' }
PhAFindFixes class >> operationName [

	^ 'fixes'
]

{ #category : 'private' }
PhAFindFixes >> critiquesOf: anEntity [

	| fixes |
	fixes := anEntity critiques asArray
		         select: [ :each | each isCritique and: [ (self isWanted: each) and: [ each providesChange ] ] ]
		         thenCollect: [ :each | (self describe: each of: anEntity) add: (self remedyFor: each); yourself ].
	^ fixes sorted: [ :each | (each at: #position) ifNil: [ 0 ] ] ascending , [ :each | (each at: #rule) , (each at: #title) ] ascending
]

{ #category : 'private' }
PhAFindFixes >> isWanted: aCritique [

	^ (self at: #rules) ifNil: [ true ] ifNotNil: [ :names | names includes: aCritique rule class name asString ]
]

{ #category : 'private' }
PhAFindFixes >> remedyFor: aCritique [
	"A fix that is a refactoring may be refused, or may warn. Nobody is there to say yes."

	^ [ #steps -> (PhAChangeTranslator stepsOf: aCritique change) ]
		  on: Error , ((PhAPlatform refactoringClass: #RBRefactoringWarning) ifNil: [ Warning ])
		  do: [ :exception | #refusal -> (PhAFailure messageOf: exception) ]
]
