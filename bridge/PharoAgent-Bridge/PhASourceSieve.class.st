"
I rule out methods that cannot contain some text, by one pass over the sources file. Fetching each method's source from that file takes ten times as long.

I never rule out a method that does contain the text. Where the file is not as I expect, I rule out nothing.
"
Class {
	#name : 'PhASourceSieve',
	#superclass : 'Object',
	#instVars : [
		'needle',
		'contents'
	],
	#category : 'PharoAgent-Bridge-Queries',
	#package : 'PharoAgent-Bridge',
	#tag : 'Queries'
}

{ #category : 'instance creation' }
PhASourceSieve class >> for: aString [

	^ self new setText: aString
]

{ #category : 'private' }
PhASourceSieve >> isFileAsExpected [

	| sample start |
	sample := Object >> #yourself.
	start := self startOf: sample.
	^ start > 0 and: [ (contents copyFrom: start to: start + 19) = (sample sourceCode first: 20) ]
]

{ #category : 'testing' }
PhASourceSieve >> isUsable [

	^ needle isNotEmpty and: [ [ self readFile and: [ self isFileAsExpected ] ] on: Error do: [ :error | false ] ]
]

{ #category : 'private' }
PhASourceSieve >> matchingAmong: sortedStarts [
	"A match belongs to the last method that starts at or before it."

	| matching index match |
	matching := Set new.
	index := 1.
	[ index <= sortedStarts size ] whileTrue: [
		match := contents findString: needle startingAt: (sortedStarts at: index) caseSensitive: false.
		match = 0 ifTrue: [ ^ matching ].
		[ index < sortedStarts size and: [ (sortedStarts at: index + 1) <= match ] ] whileTrue: [ index := index + 1 ].
		matching add: (sortedStarts at: index).
		index := index + 1 ].
	^ matching
]

{ #category : 'private' }
PhASourceSieve >> readFile [

	(File named: PhAPlatform sources sourcesFileStream fullName) readStreamDo: [ :stream |
		contents := ByteString new: stream size.
		^ (stream readInto: contents startingAt: 1 count: contents size) = contents size ]
]

{ #category : 'initialization' }
PhASourceSieve >> setText: aString [
	"The file doubles each exclamation mark, encodes what is not ASCII, and may have other line ends."

	| parts |
	parts := aString splitOn: [ :each | each = $! or: [ (each codePoint between: 32 and: 126) not ] ].
	needle := ByteString withAll: (parts detectMax: [ :each | each size ])
]

{ #category : 'sifting' }
PhASourceSieve >> sift: methods [

	| starts matching |
	self isUsable ifFalse: [ ^ methods ].
	starts := methods collect: [ :each | self startOf: each ].
	matching := self matchingAmong: (starts copyWithout: 0) sort.
	matching add: 0.
	^ Array streamContents: [ :stream |
		  methods with: starts do: [ :method :start | (matching includes: start) ifTrue: [ stream nextPut: method ] ] ]
]

{ #category : 'private' }
PhASourceSieve >> startOf: aMethod [
	"Zero for a method whose source is elsewhere."

	| pointer |
	pointer := aMethod sourcePointer.
	(pointer = 0 or: [ (PhAPlatform sources fileIndexFromSourcePointer: pointer) ~= 1 or: [ aMethod hasProperty: #source ] ]) ifTrue: [ ^ 0 ].
	^ (PhAPlatform sources filePositionFromSourcePointer: pointer) + 1
]
