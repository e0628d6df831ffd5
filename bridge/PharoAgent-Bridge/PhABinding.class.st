"
I am a frame's binding of a process-specific variable for the length of a block, as `value:during:` makes one. I know the value that the frames below it have.
"
Class {
	#name : 'PhABinding',
	#superclass : 'Object',
	#instVars : [
		'guard',
		'variable',
		'outerValue'
	],
	#category : 'PharoAgent-Bridge-Debugging',
	#package : 'PharoAgent-Bridge',
	#tag : 'Debugging'
}

{ #category : 'instance creation' }
PhABinding class >> allIn: someContexts [

	^ (someContexts asArray select: [ :each | each isUnwindContext ] thenCollect: [ :each | self guardedBy: each ]) copyWithout: nil
]

{ #category : 'instance creation' }
PhABinding class >> guardedBy: anEnsureContext [
	"Nil where that clean-up ends no binding."

	^ (PhAPlatform variableBoundBy: anEnsureContext sender) ifNotNil: [ :binding |
		  self new setGuard: anEnsureContext variable: binding key outerValue: binding value ]
]

{ #category : 'reviving' }
PhABinding >> endWithItsBlock [
	"For a copied stack, whose own clean-up has either run or is bound to the process that it was copied from."

	| cleanUp |
	cleanUp := guard unwindComplete ifNil: [ guard unwindBlock ].
	PhAPlatform rearm: guard with: [
		cleanUp value.
		Processor activeProcess psValueAt: self index put: outerValue ]
]

{ #category : 'accessing' }
PhABinding >> index [

	^ variable index
]

{ #category : 'accessing' }
PhABinding >> outerValue [

	^ outerValue
]

{ #category : 'initialization' }
PhABinding >> setGuard: aContext variable: aVariable outerValue: anObject [

	guard := aContext.
	variable := aVariable.
	outerValue := anObject
]
