"
I ask Pharo's method finder which messages turn some inputs into a result.
Pharo tries every method of a number, string or collection, with the extensions that open windows, write files or use the network. I try only those from the packages that compute, each on copies of the inputs and for a moment.
"
Class {
	#name : 'PhAFindSelector',
	#superclass : 'PhAOperation',
	#instVars : [
		'found',
		'tried',
		'slow'
	],
	#category : 'PharoAgent-Bridge-Browsing',
	#package : 'PharoAgent-Bridge',
	#tag : 'Browsing'
}

{ #category : 'accessing' }
PhAFindSelector class >> computingPackages [

	^ #( 'Kernel' 'Collections-*' 'Math-*' 'Regex-Core' 'System-Time' 'System-NumberPrinting' 'System-Hashing' 'Colors' 'Geometry' 'SortFunctions-Core' )
]

{ #category : 'accessing' }
PhAFindSelector class >> finderClass [

	^ PhAPlatform firstOf: #( #StMethodFinder #MethodFinder )
]

{ #category : 'testing' }
PhAFindSelector class >> isAvailable [

	^ self finderClass isNotNil
]

{ #category : 'accessing' }
PhAFindSelector class >> millisecondsForEach [

	^ 200
]

{ #category : 'accessing' }
PhAFindSelector class >> operationName [

	^ 'findSelector'
]

{ #category : 'private' }
PhAFindSelector >> isHarmless: aSend [
	"A copy shares its symbols with the image, so nothing may change one, or its identity."

	| method |
	(('elements*Identity*' match: aSend selector) or: [ aSend receiver isSymbol and: [ '*put:*' match: aSend selector ] ]) ifTrue: [ ^ false ].
	method := (aSend receiver class lookupSelector: aSend selector) ifNil: [ ^ false ].
	^ method isDeprecated not and: [ self class computingPackages anySatisfy: [ :each | each match: (PhADefinitions packageNameOf: method) ] ]
]

{ #category : 'running' }
PhAFindSelector >> partialResult [

	^ found ifNotNil: [ { (#found -> found asArray). (#tried -> tried). (#slow -> slow asArray) } asDictionary ]
]

{ #category : 'private' }
PhAFindSelector >> plainValueOf: anExpression ifUnfit: aBlock [

	| value |
	value := PhAFinderValue of: (self valueOf: anExpression ifFaulty: [ :message | ^ aBlock value: #problem -> message ]).
	^ value isPlain ifTrue: [ value ] ifFalse: [ aBlock value: #className -> value className ]
]

{ #category : 'private' }
PhAFindSelector >> print: aSend [

	| operands |
	operands := { aSend receiver } , aSend arguments collect: [ :each | PhAText safelyPrint: each upTo: 80 ].
	^ { (#selector -> aSend selector). (#operands -> operands) } asDictionary
]

{ #category : 'running' }
PhAFindSelector >> run [

	| values |
	values := (self at: #expressions) collect: [ :each |
		          self plainValueOf: each ifUnfit: [ :reason | ^ { (#expression -> each). reason } asDictionary ] ].
	found := OrderedCollection new.
	slow := OrderedCollection new.
	tried := 0.
	(self class finderClass new possibleSolutionsForInput: values allButLast) do: [ :each |
		(self isHarmless: each) ifTrue: [ self try: each for: values last ] ].
	^ self partialResult
]

{ #category : 'private' }
PhAFindSelector >> try: aSend for: anExpectedValue [

	| description done isMatch process |
	description := self print: aSend.
	done := Semaphore new.
	isMatch := false.
	tried := tried + 1.
	process := [
	           [ isMatch := anExpectedValue evaluate = aSend evaluate ] on: Exception do: [ :exception | exception return ].
	           done signal ] forkAt: Processor activePriority - 1.
	[ (PhAPlatform wait: done upToMilliseconds: self class millisecondsForEach) ifTrue: [ slow add: aSend selector ] ] ensure: [ PhAProcesses terminate: process ].
	isMatch == true ifTrue: [ found add: description ]
]

{ #category : 'private' }
PhAFindSelector >> valueOf: anExpression ifFaulty: aBlock [

	| source compiler |
	source := PhAText inward: anExpression.
	compiler := Smalltalk compiler.
	(PhAPlatform errorsInScript: source parsedBy: compiler) ifNotEmpty: [ :errors | ^ aBlock value: errors first messageText asString ].
	^ PhAPlatform evaluateParsedBy: compiler
]
