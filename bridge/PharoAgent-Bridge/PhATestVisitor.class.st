"
I am the class of a process for as long as it borrows a paused test's environment. What it forks meanwhile does not join the test.

SUnit would suspend such a fork at its first error, unseen and with all its locks, which the test may then wait for.
"
Class {
	#name : 'PhATestVisitor',
	#superclass : 'Process',
	#category : 'PharoAgent-Bridge-Debugging',
	#package : 'PharoAgent-Bridge',
	#tag : 'Debugging'
}

{ #category : 'visiting' }
PhATestVisitor class >> beActiveDuring: aBlock [

	| process usual |
	process := Processor activeProcess.
	usual := process class.
	^ [
	  self adoptInstance: process.
	  aBlock value ] ensure: [ usual adoptInstance: process ]
]

{ #category : 'ending' }
PhATestVisitor >> endProcess [
	"Pharo's `isTerminated` looks for this method in the process's very class."

	^ super endProcess
]

{ #category : 'forking' }
PhATestVisitor >> installEnvIntoForked: aProcess [

	DefaultExecutionEnvironment beActiveDuring: [ super installEnvIntoForked: aProcess ]
]
