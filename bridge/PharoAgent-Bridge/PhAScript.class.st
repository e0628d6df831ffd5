"
I am code that a debugging request brought along. I see the variables of evaluate, and those of a frame or a receiver where I am given one.
"
Class {
	#name : 'PhAScript',
	#superclass : 'Object',
	#instVars : [
		'source',
		'compiler',
		'receiver'
	],
	#category : 'PharoAgent-Bridge-Debugging',
	#package : 'PharoAgent-Bridge',
	#tag : 'Debugging'
}

{ #category : 'instance creation' }
PhAScript class >> source: aString [

	^ self new setSource: aString
]

{ #category : 'running' }
PhAScript >> checkIn: aClass with: someBindings [
	"Refuses what would not compile for an instance of the class, where there is none at hand."

	| known |
	known := someBindings copy.
	(self undeclaredWith: known) do: [ :node |
		(aClass lookupVar: node name) ifNotNil: [ known add: (AdditionalBinding key: node name asSymbol value: nil) ] ].
	self compileWith: known
]

{ #category : 'running' }
PhAScript >> compile [

	(self undeclaredWith: PhAEvaluate variables) do: [ :each | PhAEvaluate declareIfAssigned: each ].
	^ self compileWith: PhAEvaluate variables
]

{ #category : 'running' }
PhAScript >> compileWith: someBindings [

	(self errorsWith: someBindings) ifNotEmpty: [ :errors | self refuse: errors first ].
	^ PhAPlatform compile: compiler
]

{ #category : 'private' }
PhAScript >> errorsWith: someBindings [

	compiler bindings: someBindings.
	^ PhAPlatform errorsInScript: source parsedBy: compiler
]

{ #category : 'running' }
PhAScript >> evaluate [

	^ self evaluateDoIt: self compile
]

{ #category : 'running' }
PhAScript >> evaluateDoIt: aMethod [
	"PhAStack ends a failure's frames at this selector."

	^ receiver withArgs: #(  ) executeMethod: aMethod
]

{ #category : 'accessing' }
PhAScript >> inContext: aContext [

	receiver := aContext receiver.
	compiler context: aContext
]

{ #category : 'accessing' }
PhAScript >> receiver: anObject [

	receiver := anObject.
	compiler receiver: anObject
]

{ #category : 'private' }
PhAScript >> refuse: aNotice [

	PhARefusal signal: 'Nothing was run. ' , (aNotice isUndeclaredNotice
			 ifTrue: [ 'There is no variable or class ' , aNotice node name , ' here.' ]
			 ifFalse: [ '{1}, at character {2} of: {3}' format: { aNotice messageText. aNotice position. PhAText limit: source to: 200 } ])
]

{ #category : 'initialization' }
PhAScript >> setSource: aString [

	source := PhAText inward: aString.
	compiler := Smalltalk compiler
]

{ #category : 'private' }
PhAScript >> undeclaredWith: someBindings [

	^ (self errorsWith: someBindings) select: [ :each | each isUndeclaredNotice ] thenCollect: [ :each | each node ]
]
