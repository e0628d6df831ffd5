"
I evaluate a script and print its value within a limit of size and time.

A lower-case name that the script assigns becomes a variable that lasts, as in a playground. Any other undeclared name is refused before anything runs.
"
Class {
	#name : 'PhAEvaluate',
	#superclass : 'PhAOperation',
	#instVars : [
		'valueClass'
	],
	#classInstVars : [
		'variables'
	],
	#category : 'PharoAgent-Bridge-Operations',
	#package : 'PharoAgent-Bridge',
	#tag : 'Operations'
}

{ #category : 'accessing' }
PhAEvaluate class >> declare: aName as: anObject [

	self variables add: (AdditionalBinding key: aName asSymbol value: anObject)
]

{ #category : 'accessing' }
PhAEvaluate class >> declareIfAssigned: aVariableNode [
	"Answers whether the name is a variable now."

	(aVariableNode isWrite and: [ aVariableNode name first isLowercase ]) ifFalse: [ ^ false ].
	self declare: aVariableNode name as: nil.
	^ true
]

{ #category : 'accessing' }
PhAEvaluate class >> operationName [

	^ 'evaluate'
]

{ #category : 'accessing' }
PhAEvaluate class >> printMilliseconds [

	^ 3000
]

{ #category : 'accessing' }
PhAEvaluate class >> variables [

	^ variables ifNil: [ variables := Dictionary new ]
]

{ #category : 'running' }
PhAEvaluate >> compiler [

	^ Smalltalk compiler bindings: self class variables; yourself
]

{ #category : 'running' }
PhAEvaluate >> declareAssignedIn: errors [
	"Answers whether there were any."

	(errors allSatisfy: [ :each | each isUndeclaredNotice ]) ifFalse: [ ^ false ].
	^ (errors count: [ :each | self class declareIfAssigned: each node ]) > 0
]

{ #category : 'running' }
PhAEvaluate >> describe: anObject [

	| result |
	valueClass := (PhAText classOf: anObject) name.
	result := self partialResult.
	job beginStep: #printing within: [ self class printMilliseconds ].
	(PhAGuard for: job)
		run: [ result at: #value put: (self printValue: anObject) ]
		ifFailed: [ :exception | result at: #printFailure put: (PhAFailure describe: exception own: job ownPackages) ].
	^ result
]

{ #category : 'running' }
PhAEvaluate >> evaluate [

	| compiler errors |
	compiler := self compiler.
	errors := PhAPlatform errorsInScript: (PhAText inward: (self at: #code)) parsedBy: compiler.
	(self declareAssignedIn: errors) ifTrue: [ ^ self evaluate ].
	errors ifNotEmpty: [ ^ self refuse: errors ].
	^ self describe: (self valueParsedBy: compiler)
]

{ #category : 'running' }
PhAEvaluate >> forgetVariables [
	"They may be what fills the memory, and would then be saved with the image."

	job note: 'All evaluate variables were forgotten, to free their memory.'.
	self class variables removeAll.
	PhAHandles dropAll
]

{ #category : 'testing' }
PhAEvaluate >> keepsFailedStack [

	^ true
]

{ #category : 'accessing' }
PhAEvaluate >> partialResult [

	^ valueClass ifNotNil: [ Dictionary with: #valueClass -> valueClass ]
]

{ #category : 'running' }
PhAEvaluate >> printValue: anObject [

	^ PhAText print: anObject upTo: (self at: #limit)
]

{ #category : 'running' }
PhAEvaluate >> refuse: errors [

	^ {
		  (#problems -> (errors collect: [ :each | PhADefinitions describeNotice: each ])).
		  (#variables -> self class variables keys) } asDictionary
]

{ #category : 'running' }
PhAEvaluate >> run [

	^ self evaluate
]

{ #category : 'private' }
PhAEvaluate >> valueParsedBy: aCompiler [

	^ [ PhAPlatform evaluateParsedBy: aCompiler ] on: OutOfMemory do: [ :error |
		  self forgetVariables.
		  error pass ]
]
