"
I list the image's prompts, tools and resources. Each origin is a step, so the keeper learns which one did not end, and can ask again with that one to `skip`.
"
Class {
	#name : 'PhAListOffers',
	#superclass : 'PhAOfferOperation',
	#instVars : [
		'offers',
		'faults'
	],
	#category : 'PharoAgent-Bridge-Extensions',
	#package : 'PharoAgent-Bridge',
	#tag : 'Extensions'
}

{ #category : 'accessing' }
PhAListOffers class >> operationName [

	^ 'offers'
]

{ #category : 'accessing' }
PhAListOffers class >> priority [
	"My steps are short, and must not be taken for endless because a web server is busy."

	^ Processor lowIOPriority + 1
]

{ #category : 'running' }
PhAListOffers >> blame: aName during: aBlock [

	(PhAGuard for: job) run: aBlock ifFailed: [ :exception |
		faults add: { (#origin -> aName). (#failure -> (PhAFailure describe: exception own: job ownPackages)) } asDictionary ]
]

{ #category : 'running' }
PhAListOffers >> describe: aDefinition from: anOrigin named: aName [

	^ {
		  (#kind -> (self kindOf: aDefinition) first).
		  (#origin -> aName).
		  (#package -> ((anOrigin isCompiledMethod and: [ anOrigin isFromTrait not ]) ifTrue: [ PhADefinitions packageNameOf: anOrigin ])).
		  (#definition -> (PhAPlainData from: aDefinition)) } asDictionary
]

{ #category : 'running' }
PhAListOffers >> list: anOrigin named: aName [

	| step |
	step := aName , '#' , (anOrigin isCompiledMethod ifTrue: [ anOrigin sourceCode ] ifFalse: [ aName ]) hash printString.
	((self at: #skip) includes: step) ifTrue: [ ^ faults add: { (#origin -> aName). (#skipped -> step) } asDictionary ].
	job beginStep: step; reportProgress.
	self blame: aName during: [
		(self definitionsFrom: anOrigin) do: [ :each |
			self blame: aName during: [ offers add: (self describe: each from: anOrigin named: aName) ] ] ]
]

{ #category : 'running' }
PhAListOffers >> run [

	AgentMcp noteListing.
	offers := OrderedCollection new.
	faults := OrderedCollection new.
	self origins do: [ :each | self list: each value named: each key ].
	^ { (#offers -> offers asArray). (#faults -> faults asArray) } asDictionary
]
