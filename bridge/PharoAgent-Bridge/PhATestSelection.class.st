"
I am the test cases that some packages, classes and methods stand for, each once and in a fixed order. A parameterised test gives one case for each set of parameters.
"
Class {
	#name : 'PhATestSelection',
	#superclass : 'Object',
	#instVars : [
		'references'
	],
	#category : 'PharoAgent-Bridge-Testing',
	#package : 'PharoAgent-Bridge',
	#tag : 'Testing'
}

{ #category : 'instance creation' }
PhATestSelection class >> of: someReferences [

	^ self new setReferences: someReferences
]

{ #category : 'accessing' }
PhATestSelection >> cases [

	| wanted |
	wanted := OrderedDictionary new.
	references do: [ :reference |
		(self classesFor: reference) do: [ :class |
			(wanted at: class ifAbsentPut: [ Set new ]) add: (reference at: #selector ifAbsent: [ '*' ]) ] ].
	^ wanted keys flatCollect: [ :class | self casesOf: class selecting: (wanted at: class) ]
]

{ #category : 'private' }
PhATestSelection >> casesOf: aClass selecting: selectors [

	^ (self flatten: aClass suite) select: [ :each | (selectors includes: '*') or: [ selectors includes: each selector asString ] ]
]

{ #category : 'private' }
PhATestSelection >> classesFor: aReference [

	| class |
	(aReference at: #kind) = 'package' ifTrue: [
		^ (PhADefinitions entityAt: aReference) ifNil: [ #(  ) ] ifNotNil: [ :package | self concreteIn: (PhAPlatform classesIn: package) ] ].
	class := (PhAPlatform classNamed: (aReference at: #className ifAbsent: [ aReference at: #name ])) ifNil: [ ^ #(  ) ].
	class isTrait ifTrue: [ ^ self concreteIn: class traitUsers ].
	^ (self concreteIn: { class }) ifEmpty: [ (class includesBehavior: TestCase) ifTrue: [ self concreteIn: class allSubclasses ] ifFalse: [ #(  ) ] ]
]

{ #category : 'private' }
PhATestSelection >> concreteIn: classes [

	^ (classes asArray select: [ :each | (each inheritsFrom: TestCase) and: [ each isAbstract not ] ]) sorted: [ :a :b | a name <= b name ]
]

{ #category : 'private' }
PhATestSelection >> flatten: aTest [

	^ (aTest isKindOf: TestSuite) ifTrue: [ aTest tests asArray flatCollect: [ :each | self flatten: each ] ] ifFalse: [ { aTest } ]
]

{ #category : 'initialization' }
PhATestSelection >> setReferences: aCollection [

	references := aCollection
]
