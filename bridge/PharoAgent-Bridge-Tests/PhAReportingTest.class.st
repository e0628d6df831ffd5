"
I test how failures, stacks and values are described.
"
Class {
	#name : 'PhAReportingTest',
	#superclass : 'TestCase',
	#category : 'PharoAgent-Bridge-Tests-Evaluating',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Evaluating'
}

{ #category : 'running' }
PhAReportingTest >> failureOf: aBlock [

	^ aBlock on: Error do: [ :error | PhAFailure describe: error own: { PhASpecimen package name } ]
]

{ #category : 'tests' }
PhAReportingTest >> testContrastSkipsALongCommonStart [

	| start texts |
	start := String new: 500 withAll: $a.
	texts := PhAText contrast: start , 'x' with: start , 'y' upTo: 100.
	self assert: (texts first endsWith: 'ax''').
	self assert: (texts second endsWith: 'ay''').
	self assert: (PhAText contrast: 1 with: 2 upTo: 100) equals: #( '1' '2' )
]

{ #category : 'tests' }
PhAReportingTest >> testLineEndsAreConverted [

	self assert: (PhAText inward: 'a' , String crlf , 'b' , String lf) equals: 'a' , String cr , 'b' , String cr.
	self assert: (PhAText outward: 'a' , String cr) equals: 'a' , String lf
]

{ #category : 'tests' }
PhAReportingTest >> testNotUnderstoodListsWhatIs [

	| details |
	details := (self failureOf: [ PhASpecimen new perform: #phaWay ]) at: #notUnderstood.
	self assert: (details at: #selector) equals: 'phaWay'.
	self assert: ((details at: #understood) includes: #phaWeigh)
]

{ #category : 'tests' }
PhAReportingTest >> testRepeatedFrameIsGivenOnceWithItsLine [

	| frames |
	frames := (self failureOf: [ PhASpecimen new countDown: 30 then: [ 1 / 0 ] ]) at: #stack.
	frames := frames select: [ :each | (each at: #selector) = 'countDown:then:' ].
	self assert: (frames collect: [ :each | (each at: #line) -> (each at: #times) ]) equals: { (3 -> 1). (4 -> 30) }
]

{ #category : 'tests' }
PhAReportingTest >> testUnprintableObjectIsNamed [

	self assert: (PhAText safelyPrint: ProtoObject new upTo: 40) equals: 'an unprintable ProtoObject'
]
