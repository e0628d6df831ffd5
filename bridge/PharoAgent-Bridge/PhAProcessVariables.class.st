"
I am the process-specific values that one frame of a paused process has: its dynamic and process-local variables, and SUnit's environment.

I lend them to another process. Code can then see what the frame would, and fail or be interrupted with no harm to the paused stack.
"
Class {
	#name : 'PhAProcessVariables',
	#superclass : 'Object',
	#instVars : [
		'process',
		'values'
	],
	#category : 'PharoAgent-Bridge-Debugging',
	#package : 'PharoAgent-Bridge',
	#tag : 'Debugging'
}

{ #category : 'instance creation' }
PhAProcessVariables class >> of: aContext in: aProcess [

	^ self new setProcess: aProcess frame: aContext
]

{ #category : 'lending' }
PhAProcessVariables >> during: aBlock [

	| borrower own |
	borrower := Processor activeProcess.
	own := PhAPlatform variablesOf: borrower.
	^ [
	  PhAPlatform variablesOf: borrower put: values.
	  CurrentExecutionEnvironment value isTest ifTrue: [ PhATestVisitor beActiveDuring: aBlock ] ifFalse: [ aBlock value ] ] ensure: [
		  self keepAssigned: (PhAPlatform variablesOf: borrower).
		  PhAPlatform variablesOf: borrower put: own ]
]

{ #category : 'private' }
PhAProcessVariables >> keepAssigned: laterValues [
	"An assignment lasts, as one to a variable of the frame does. But a test keeps its environment."

	laterValues withIndexDo: [ :each :index |
		(each == (values at: index ifAbsent: [ nil ]) or: [ index = CurrentExecutionEnvironment soleInstance index ]) ifFalse: [
			process psValueAt: index put: each ] ]
]

{ #category : 'initialization' }
PhAProcessVariables >> setProcess: aProcess frame: aContext [
	"What the frames above have bound is not this one's."

	process := aProcess.
	values := PhAPlatform variablesOf: aProcess.
	(PhABinding allIn: (aProcess suspendedContext stack copyUpTo: aContext)) do: [ :each | values at: each index put: each outerValue ]
]
