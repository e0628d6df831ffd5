"
I keep a process from standing still with the lock of the symbol table. Pharo has that from 13 on, and can parse or compile nothing without it.
"
Class {
	#name : 'PhASymbolLock',
	#superclass : 'Object',
	#category : 'PharoAgent-Bridge-Core',
	#package : 'PharoAgent-Bridge',
	#tag : 'Core'
}

{ #category : 'finding' }
PhASymbolLock class >> holderIn: aProcess [
	"The frame that takes the lock, or nil. It is never deep."

	^ ((aProcess suspendedContext ifNil: [ ^ nil ]) stackOfSize: 1000) detect: [ :each | self isTakenBy: each ] ifNone: [ nil ]
]

{ #category : 'private' }
PhASymbolLock class >> isReturning: aProcess above: aContext [

	^ ((aProcess suspendedContext stackOfSize: 1000) copyUpTo: aContext) anySatisfy: [ :each | (PhAText classOf: each receiver) == Context ]
]

{ #category : 'testing' }
PhASymbolLock class >> isTakenBy: aContext [

	^ aContext receiver == Symbol and: [ aContext isBlockContext not and: [ aContext selector = #intern: ] ]
]

{ #category : 'releasing' }
PhASymbolLock class >> releaseFrom: aSuspendedProcess [
	"Runs it until it has its symbol. A return that is under way may pass the frame with which Pharo gets control back, so that one is stepped."

	| holder caller |
	holder := (self holderIn: aSuspendedProcess) ifNil: [ ^ self ].
	caller := holder sender.
	(self isReturning: aSuspendedProcess above: holder) ifFalse: [ ^ aSuspendedProcess completeTo: caller ].
	[ aSuspendedProcess suspendedContext == caller ] whileFalse: [ aSuspendedProcess step ]
]

{ #category : 'releasing' }
PhASymbolLock class >> suspendOutside: aProcess [
	"One that only waits for the lock does not have it."

	(aProcess suspend isKindOf: Semaphore) ifFalse: [ self releaseFrom: aProcess ]
]
