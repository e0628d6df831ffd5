"
I test waiting for and ending code that may never return.
"
Class {
	#name : 'PhAProcessesTest',
	#superclass : 'TestCase',
	#category : 'PharoAgent-Bridge-Tests-Calls',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Calls'
}

{ #category : 'tests' }
PhAProcessesTest >> testEndGivesUpAnEndlessEnsureBlock [

	| process |
	process := PhAProcesses newProcessNamed: 'test' doing: [ [ Semaphore new wait ] ensure: [ [ true ] whileTrue ] ].
	PhAProcesses run: process until: Semaphore new upToMilliseconds: 1.
	self deny: (PhAProcesses end: process).
	self assert: process isTerminated
]

{ #category : 'tests' }
PhAProcessesTest >> testEndRunsEnsureBlocks [

	| process isUnwound |
	process := PhAProcesses newProcessNamed: 'test' doing: [ [ [ true ] whileTrue ] ensure: [ isUnwound := true ] ].
	self assert: (PhAProcesses run: process until: Semaphore new upToMilliseconds: 1) equals: #timeout.
	self assert: (PhAProcesses end: process).
	self assert: isUnwound
]
