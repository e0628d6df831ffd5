"
I list the image's prompts, tools and resources. Each origin is a step, so the keeper learns which one did not end, and can ask again with that one to `skip`.
"
Class {
	#name : 'PhAListOffers',
	#superclass : 'PhAOfferOperation',
	#instVars : [
		'offers',
		'faults',
		'total',
		'firstOverLimit'
	],
	#category : 'PharoAgent-Bridge-Extensions',
	#package : 'PharoAgent-Bridge',
	#tag : 'Extensions'
}

{ #category : 'accessing' }
PhAListOffers class >> limit [
	"The rest are only counted, since describing them could take the time of the whole step."

	^ 2000
]

{ #category : 'accessing' }
PhAListOffers class >> operationName [

	^ 'offers'
]

{ #category : 'accessing' }
PhAListOffers class >> priority [
	"My steps are short, and must not be taken for endless because a web server is busy."

	^ Processor lowIOPriority + 1
]

{ #category : 'private' }
PhAListOffers >> add: aDefinition from: anOrigin named: aName [

	total := total + 1.
	offers size >= self class limit ifTrue: [ ^ firstOverLimit ifNil: [ firstOverLimit := aName ] ].
	self blame: aName during: [ offers add: (self describe: aDefinition from: anOrigin named: aName) ]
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
	self blame: aName during: [ (self definitionsFrom: anOrigin) do: [ :each | self add: each from: anOrigin named: aName ] ]
]

{ #category : 'private' }
PhAListOffers >> noteLimit [

	self blame: firstOverLimit during: [
		PhARefusal signal: ('Only the first {1} of the image''s {2} definitions are offered.' format: { self class limit. total }) ]
]

{ #category : 'running' }
PhAListOffers >> run [

	AgentMcp noteListing.
	offers := OrderedCollection new.
	faults := OrderedCollection new.
	total := 0.
	self origins do: [ :each | self list: each value named: each key ].
	firstOverLimit ifNotNil: [ self noteLimit ].
	^ { (#offers -> offers asArray). (#faults -> faults asArray) } asDictionary
]
