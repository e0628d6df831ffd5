"
I test how the recorder tells a test's process from others.
"
Class {
	#name : 'PhARecorderTest',
	#superclass : 'TestCase',
	#category : 'PharoAgent-Bridge-Tests-Editing',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Editing'
}

{ #category : 'tests' }
PhARecorderTest >> testAProcessIsTestingOnlyInsideATest [

	self assert: (PhARecorder new isTesting: Processor activeProcess).
	self deny: (PhARecorder new isTesting: Processor backgroundProcess)
]

{ #category : 'tests' }
PhARecorderTest >> testAnImageIsNotAsSavedAfterOtherReports [

	self deny: (PhARecorder default isAsSavedAfterReports: -1)
]
