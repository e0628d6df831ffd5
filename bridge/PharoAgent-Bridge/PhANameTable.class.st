"
I am a long list of rows, each a symbol and an object, kept in pages. The VM can tell in one primitive whether a page holds a symbol, so I am searched in about a millisecond, and am much quicker to fill than a dictionary.
"
Class {
	#name : 'PhANameTable',
	#superclass : 'Object',
	#instVars : [
		'namePages',
		'valuePages',
		'names',
		'values',
		'size',
		'cleared'
	],
	#category : 'PharoAgent-Bridge-Browsing',
	#package : 'PharoAgent-Bridge',
	#tag : 'Browsing'
}

{ #category : 'accessing' }
PhANameTable class >> pageSize [

	^ 256
]

{ #category : 'adding' }
PhANameTable >> at: aSymbol add: anObject [

	| index |
	index := size \\ self class pageSize + 1.
	index = 1 ifTrue: [
		names := namePages addLast: (Array new: self class pageSize).
		values := valuePages addLast: (Array new: self class pageSize) ].
	names at: index put: aSymbol.
	values at: index put: anObject.
	size := size + 1
]

{ #category : 'removing' }
PhANameTable >> clear: someRows [

	someRows do: [ :row |
		{ namePages. valuePages } do: [ :pages | (pages at: row - 1 // self class pageSize + 1) at: row - 1 \\ self class pageSize + 1 put: nil ] ].
	cleared := cleared + someRows size
]

{ #category : 'initialization' }
PhANameTable >> initialize [

	super initialize.
	namePages := OrderedCollection new.
	valuePages := OrderedCollection new.
	size := 0.
	cleared := 0
]

{ #category : 'testing' }
PhANameTable >> isWasteful [

	^ cleared > (size // 2)
]

{ #category : 'accessing' }
PhANameTable >> size [

	^ size
]

{ #category : 'accessing' }
PhANameTable >> valuesAt: aSymbol [
	"An object that has the symbol in several rows, one after another, comes once."

	| last |
	^ Array streamContents: [ :stream |
		  namePages with: valuePages do: [ :page :objects |
			  (page pointsTo: aSymbol) ifTrue: [
				  1 to: page size do: [ :index |
					  ((page at: index) == aSymbol and: [ (objects at: index) ~~ last ]) ifTrue: [ stream nextPut: (last := objects at: index) ] ] ] ] ]
]
