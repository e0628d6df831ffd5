"
I remember the methods and the layout that one side of a class had, and tell quickly whether it still has just those. I also hold its rows in the tables of the index.
"
Class {
	#name : 'PhABehaviorSnapshot',
	#superclass : 'Object',
	#instVars : [
		'behavior',
		'class',
		'name',
		'layout',
		'selectors',
		'methods',
		'positions',
		'rows'
	],
	#category : 'PharoAgent-Bridge-Browsing',
	#package : 'PharoAgent-Bridge',
	#tag : 'Browsing'
}

{ #category : 'instance creation' }
PhABehaviorSnapshot class >> of: aBehavior [

	^ self new setBehavior: aBehavior
]

{ #category : 'accessing' }
PhABehaviorSnapshot >> behavior [

	^ behavior
]

{ #category : 'testing' }
PhABehaviorSnapshot >> isCurrent [
	"It runs for every class of the image, so it looks only at the places where the methods were."

	| dictionary array |
	dictionary := behavior methodDict.
	(dictionary size = methods size and: [ behavior classLayout == layout and: [ class name == name ] ]) ifFalse: [ ^ false ].
	array := dictionary array.
	1 to: positions size do: [ :index |
		| position |
		position := positions at: index.
		(position <= array size and: [ (array at: position) == (methods at: index) ]) ifFalse: [ ^ false ] ].
	^ true
]

{ #category : 'testing' }
PhABehaviorSnapshot >> isRenamed [

	^ class name ~~ name and: [ class isObsolete not ]
]

{ #category : 'accessing' }
PhABehaviorSnapshot >> methods [

	^ methods
]

{ #category : 'accessing' }
PhABehaviorSnapshot >> rows [

	^ rows
]

{ #category : 'accessing' }
PhABehaviorSnapshot >> rows: someIntervals [

	rows := someIntervals
]

{ #category : 'accessing' }
PhABehaviorSnapshot >> selectors [

	^ selectors
]

{ #category : 'initialization' }
PhABehaviorSnapshot >> setBehavior: aBehavior [

	| dictionary array count |
	behavior := aBehavior.
	class := aBehavior instanceSide.
	name := class name.
	layout := aBehavior classLayout.
	dictionary := aBehavior methodDict.
	array := dictionary array.
	positions := Array new: dictionary size.
	count := 0.
	1 to: array size do: [ :index | (array at: index) == nil ifFalse: [ positions at: (count := count + 1) put: index ] ].
	selectors := positions collect: [ :index | dictionary basicAt: index ].
	methods := positions collect: [ :index | array at: index ]
]
