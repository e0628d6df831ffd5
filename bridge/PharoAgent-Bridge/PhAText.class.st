"
I turn objects into text of bounded size, and convert line ends: the keeper uses LF and the image CR.
"
Class {
	#name : 'PhAText',
	#superclass : 'Object',
	#category : 'PharoAgent-Bridge-Reporting',
	#package : 'PharoAgent-Bridge',
	#tag : 'Reporting'
}

{ #category : 'printing' }
PhAText class >> classOf: anObject [
	"Works for proxies too."

	^ thisContext objectClass: anObject
]

{ #category : 'printing' }
PhAText class >> contrast: anObject with: another upTo: aSize [
	"Prints both. Long texts that begin alike are shown from just before their first difference."

	| texts alike |
	texts := { anObject. another } collect: [ :each | self safelyPrint: each upTo: 50000 ].
	alike := (1 to: (texts first size min: texts second size))
		         detect: [ :index | (texts first at: index) ~= (texts second at: index) ]
		         ifNone: [ texts first size = texts second size ifTrue: [ 0 ] ifFalse: [ texts first size min: texts second size ] ].
	^ texts collect: [ :each | self limit: (alike > (aSize // 2) ifTrue: [ '...' , (each allButFirst: alike - 40) ] ifFalse: [ each ]) to: aSize ]
]

{ #category : 'converting' }
PhAText class >> inward: aString [

	^ aString withInternalLineEndings
]

{ #category : 'testing' }
PhAText class >> isProxy: anObject [

	^ ((self classOf: anObject) includesBehavior: Object) not
]

{ #category : 'converting' }
PhAText class >> limit: aString to: aSize [

	| text |
	text := aString asString.
	^ self outward: (text size > aSize ifTrue: [ (text first: aSize) , '...' ] ifFalse: [ text ])
]

{ #category : 'converting' }
PhAText class >> outward: aString [

	^ aString asString withUnixLineEndings
]

{ #category : 'printing' }
PhAText class >> print: anObject upTo: aSize [
	"Printing itself stops at the limit. The answer is one character longer where it was cut."

	^ self outward: (String streamContents: [ :stream | anObject printOn: stream ] limitedTo: aSize + 1)
]

{ #category : 'printing' }
PhAText class >> safelyPrint: anObject upTo: aSize [

	^ [ self limit: (self print: anObject upTo: aSize) to: aSize ]
		  on: Error , Halt
		  do: [ :error | 'an unprintable ' , (self classOf: anObject) name ]
]
