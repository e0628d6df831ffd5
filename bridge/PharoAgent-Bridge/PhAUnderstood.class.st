"
I answer the method that one side of a class runs for each selector that it understands, nearest class first. A method that comes from a trait is given as the trait's.
"
Class {
	#name : 'PhAUnderstood',
	#superclass : 'PhAQuery',
	#category : 'PharoAgent-Bridge-Browsing',
	#package : 'PharoAgent-Bridge',
	#tag : 'Browsing'
}

{ #category : 'accessing' }
PhAUnderstood class >> operationName [

	^ 'understood'
]

{ #category : 'running' }
PhAUnderstood >> run [

	| owner seen |
	owner := (PhADefinitions ownerOf: arguments) ifNil: [ ^ nil ].
	seen := IdentitySet new.
	^ Array streamContents: [ :stream |
		  (owner isTrait ifTrue: [ { owner } ] ifFalse: [ owner withAllSuperclasses ]) do: [ :behavior |
			  (behavior selectors reject: [ :each | seen includes: each ]) do: [ :each |
				  stream nextPut: (PhADefinitions referenceTo: behavior >> (seen add: each)) ] ] ]
]
