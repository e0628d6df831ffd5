"
I get a prompt, call a tool or read a resource, and answer what came of it as plain data.
"
Class {
	#name : 'PhAUseOffer',
	#superclass : 'PhAOfferOperation',
	#category : 'PharoAgent-Bridge-Extensions',
	#package : 'PharoAgent-Bridge',
	#tag : 'Extensions'
}

{ #category : 'accessing' }
PhAUseOffer class >> operationName [

	^ 'useOffer'
]

{ #category : 'running' }
PhAUseOffer >> definition [

	| origin |
	origin := self origins detect: [ :each | each key = (self at: #origin) ] ifNone: [ self refuseAsGone ].
	^ (self definitionsFrom: origin value) detect: [ :each | self isMeant: each ] ifNone: [ self refuseAsGone ]
]

{ #category : 'running' }
PhAUseOffer >> isMeant: aDefinition [

	^ (aDefinition respondsTo: self kind second) and: [ (aDefinition perform: self kind third) asString = (self at: #key) ]
]

{ #category : 'testing' }
PhAUseOffer >> keepsFailedStack [

	^ true
]

{ #category : 'running' }
PhAUseOffer >> kind [

	^ self kinds detect: [ :each | each first = (self at: #kind) ]
]

{ #category : 'running' }
PhAUseOffer >> refuseAsGone [

	PhARefusal signal: (self at: #origin) , ' defines it no longer.'
]

{ #category : 'running' }
PhAUseOffer >> run [

	^ PhAPlainData from: (self use: self definition)
]

{ #category : 'running' }
PhAUseOffer >> runHandler: aBlock [
	"A handler outlives the method that made it, so a ^ in it has nowhere to return to. What it means is plain."

	(aBlock isString not and: [ aBlock respondsTo: #numArgs ]) ifFalse: [ PhARefusal signal: 'Its handler is no block.' ].
	^ [ self callUserCode: [ aBlock numArgs = 0 ifTrue: [ aBlock value ] ifFalse: [ aBlock value: (self at: #arguments) ] ] ]
		  on: BlockCannotReturn
		  do: [ :escape | (aBlock isBlock and: [ escape home == aBlock home ]) ifTrue: [ escape result ] ifFalse: [ escape pass ] ]
]

{ #category : 'running' }
PhAUseOffer >> use: aDefinition [
	"The protocol's own way of running a handler turns an error into text, and loses its stack. Only a subclass's way is taken."

	| selector owner |
	selector := self kind second.
	owner := (aDefinition class lookupSelector: selector) methodClass name withoutPrefix: 'PhA'.
	(#( 'McpPrompt' 'McpTool' 'McpResource' 'McpResourceTemplate' ) includes: owner asString) ifTrue: [
		^ self runHandler: aDefinition handler ].
	^ self callUserCode: [ aDefinition perform: selector withEnoughArguments: { ((self at: #uri) ifNil: [ self at: #arguments ]) } ]
]
