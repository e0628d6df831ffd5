"
I answer the method that one side of a class runs for each selector that it understands, nearest class first. A method that comes from a trait is given as the trait's.
"
Class {
	#name : 'PhAListUnderstood',
	#superclass : 'PhAQuery',
	#category : 'PharoAgent-Bridge-Browsing',
	#package : 'PharoAgent-Bridge',
	#tag : 'Browsing'
}

{ #category : 'accessing' }
PhAListUnderstood class >> operationName [

	^ 'understood'
]

{ #category : 'running' }
PhAListUnderstood >> run [

	| owner seen |
	owner := (PhADefinitions ownerOf: arguments) ifNil: [ ^ nil ].
	seen := IdentitySet new.
	^ Array streamContents: [ :stream |
		  (owner isTrait ifTrue: [ { owner } ] ifFalse: [ owner withAllSuperclasses ]) do: [ :behavior |
			  (behavior selectors reject: [ :each | seen includes: each ]) do: [ :each |
				  stream nextPut: (PhADefinitions writtenReferenceTo: behavior >> (seen add: each)) ] ] ]
]
