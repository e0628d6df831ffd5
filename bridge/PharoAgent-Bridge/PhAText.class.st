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

{ #category : 'converting' }
PhAText class >> inward: aString [

	^ aString withInternalLineEndings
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
