"
I run SUnit tests in a fixed order, and describe each one that does not simply pass.

SUnit's own time limit ends most tests that hang. For the rest the job is interrupted, and the keeper's side asks again with `skip`, to go on after that test.
"
Class {
	#name : 'PhARunTests',
	#superclass : 'PhAOperation',
	#instVars : [
		'cases',
		'outcomes',
		'passed',
		'position',
		'times',
		'coverage'
	],
	#category : 'PharoAgent-Bridge-Testing',
	#package : 'PharoAgent-Bridge',
	#tag : 'Testing'
}

{ #category : 'testing' }
PhARunTests class >> isAvailable [

	^ PhAPlatform has: #TestCase
]

{ #category : 'accessing' }
PhARunTests class >> operationName [

	^ 'test'
]

{ #category : 'running' }
PhARunTests >> answerEndedIn: aName [
	"A test has terminated the process that runs them all. This says which, so that the rest can still be run."

	job answer: { (#failure -> ((PhAFailure ofKind: #terminated) at: #step put: aName; at: #partial put: self partialResult; yourself)) }
]

{ #category : 'running' }
PhARunTests >> partialResult [
	"This is also asked of a run that is interrupted, whose own clean-up may never get its turn."

	coverage ifNotNil: [ coverage uninstall ].
	^ cases ifNotNil: [
		  {
			  (#total -> cases size).
			  (#position -> position).
			  (#passed -> passed).
			  (#outcomes -> outcomes asArray).
			  (#times -> ((self at: #timed) == true ifTrue: [ times asArray ])).
			  (#coverage -> (coverage ifNotNil: [ coverage report ])) } asDictionary ]
]

{ #category : 'running' }
PhARunTests >> run [

	outcomes := OrderedCollection new.
	times := OrderedCollection new.
	passed := 0.
	position := self at: #skip.
	cases := (PhATestSelection of: (self at: #references)) cases.
	self withCoverageDo: [ self withTimeLimitDo: [ CurrentExecutionEnvironment runTestsBy: [ self runCases ] ] ].
	^ self partialResult
]

{ #category : 'running' }
PhARunTests >> runCases [

	| suite |
	suite := TestSuite new addTests: cases; yourself.
	[ [ position < cases size ] whileTrue: [ self runNextCase ] ] ensure: [
		job beginStep: 'Releasing test resources'.
		suite tearDown ]
]

{ #category : 'running' }
PhARunTests >> runNextCase [

	| case name environment started |
	position := position + 1.
	case := cases at: position.
	name := PhATestOutcome nameOf: case.
	environment := CurrentExecutionEnvironment value.
	started := Time millisecondClockValue.
	job done: position of: cases size.
	job beginStep: name within: [ (environment maxTimeForTest ifNil: [ case defaultTimeLimit ]) asMilliSeconds + 1000 ].
	([ (PhATestOutcome of: case in: job) run ] ifCurtailed: [ self answerEndedIn: name ])
		ifNil: [ passed := passed + 1 ]
		ifNotNil: [ :outcome | outcomes add: outcome ].
	times add: { name. (Time millisecondsSince: started) }
]

{ #category : 'private' }
PhARunTests >> withCoverageDo: aBlock [

	(self at: #cover) ifNil: [ ^ aBlock value ].
	coverage := PhACoverage of: (self at: #cover).
	coverage during: aBlock
]

{ #category : 'running' }
PhARunTests >> withTimeLimitDo: aBlock [

	| usual |
	(self at: #seconds) ifNil: [ ^ aBlock value ].
	usual := TestCase defaultTimeLimit.
	TestCase defaultTimeLimit: ((self at: #seconds) * 1000) ceiling milliSeconds.
	aBlock ensure: [ TestCase defaultTimeLimit: usual ]
]
