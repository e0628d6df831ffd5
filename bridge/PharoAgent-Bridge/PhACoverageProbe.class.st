"
I stand in a method dictionary in place of a method, and the VM sends me `run:with:in:` for a call. The first call puts the method back, so later ones cost nothing. To anything that looks at me, I answer as the method does.
"
Class {
	#name : 'PhACoverageProbe',
	#superclass : 'ProtoObject',
	#instVars : [
		'method',
		'original',
		'isCalled'
	],
	#category : 'PharoAgent-Bridge-Testing',
	#package : 'PharoAgent-Bridge',
	#tag : 'Testing'
}

{ #category : 'instance creation' }
PhACoverageProbe class >> on: aMethod for: anOriginal [
	"The original is the method itself, or the trait's method that it is a copy of."

	^ self basicNew setMethod: aMethod original: anOriginal
]

{ #category : 'reflective operations' }
PhACoverageProbe >> doesNotUnderstand: aMessage [

	^ aMessage sendTo: method
]

{ #category : 'running' }
PhACoverageProbe >> install [

	self replace: method with: self
]

{ #category : 'accessing' }
PhACoverageProbe >> isCalled [

	^ isCalled
]

{ #category : 'accessing' }
PhACoverageProbe >> original [

	^ original
]

{ #category : 'private' }
PhACoverageProbe >> replace: anObject with: another [
	"A method that was compiled or removed meanwhile stays so."

	| dictionary |
	dictionary := method methodClass methodDict.
	(dictionary at: method selector ifAbsent: [ nil ]) == anObject ifTrue: [ dictionary at: method selector put: another ]
]

{ #category : 'running' }
PhACoverageProbe >> run: aSelector with: someArguments in: aReceiver [

	isCalled := true.
	self uninstall.
	^ aReceiver withArgs: someArguments executeMethod: method
]

{ #category : 'initialization' }
PhACoverageProbe >> setMethod: aMethod original: anOriginal [

	method := aMethod.
	original := anOriginal.
	isCalled := false
]

{ #category : 'running' }
PhACoverageProbe >> uninstall [

	self replace: self with: method
]
