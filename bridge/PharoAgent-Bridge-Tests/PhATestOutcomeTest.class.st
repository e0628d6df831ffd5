"
I test how the end of one test case is described.
"
Class {
	#name : 'PhATestOutcomeTest',
	#superclass : 'PhAOperationTestCase',
	#category : 'PharoAgent-Bridge-Tests-Testing',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Testing'
}

{ #category : 'running' }
PhATestOutcomeTest >> outcomeOf: aSelector [
	"In a process of its own, so that SUnit does not take the sample for part of this test."

	| done outcome |
	done := Semaphore new.
	DefaultExecutionEnvironment beActiveDuring: [
		[ [ outcome := (PhATestOutcome of: (PhASampleCase selector: aSelector) in: self newJob) run ] ensure: [ done signal ] ] fork ].
	done wait.
	^ outcome
]

{ #category : 'tests' }
PhATestOutcomeTest >> testComparisonGivesBothValues [

	| outcome |
	outcome := self outcomeOf: #compare.
	self assert: (#( #status #expected #actual ) collect: [ :key | outcome at: key ]) equals: #( #failed '3' '2' )
]

{ #category : 'tests' }
PhATestOutcomeTest >> testErrorGivesItsClass [

	self assert: (((self outcomeOf: #divide) at: #failure) at: #errorClass) equals: #ZeroDivide
]

{ #category : 'tests' }
PhATestOutcomeTest >> testPassIsNil [

	self assert: (self outcomeOf: #succeed) isNil
]

{ #category : 'tests' }
PhATestOutcomeTest >> testSkipGivesItsReason [

	self assert: ((self outcomeOf: #postpone) at: #reason) equals: 'later'
]
