"
I run one test case and describe how it ended, while its stack is still there to be read.
"
Class {
	#name : 'PhATestOutcome',
	#superclass : 'Object',
	#instVars : [
		'case',
		'job'
	],
	#category : 'PharoAgent-Bridge-Testing',
	#package : 'PharoAgent-Bridge',
	#tag : 'Testing'
}

{ #category : 'accessing' }
PhATestOutcome class >> comparisons [

	^ #( #assert:equals: #assert:identicalTo: #assert:closeTo: #assert:closeTo:precision: #assertCollection:equals: #assertCollection:hasSameElements: )
]

{ #category : 'accessing' }
PhATestOutcome class >> nameOf: aTestCase [

	| name |
	name := aTestCase class name , '>>' , aTestCase selector.
	^ ((aTestCase respondsTo: #parametersToUse) and: [ aTestCase parametersToUse isNotEmpty ])
		  ifTrue: [ name , ' (' , (', ' join: (aTestCase parametersToUse collect: [ :each | PhAText safelyPrint: each upTo: 60 ])) , ')' ]
		  ifFalse: [ name ]
]

{ #category : 'instance creation' }
PhATestOutcome class >> of: aTestCase in: aJob [

	^ self new setCase: aTestCase job: aJob
]

{ #category : 'describing' }
PhATestOutcome >> causeOf: anException [
	"SUnit reports an error in a forked process only as having happened."

	anException class name = #TestFailedByForkedProcess ifFalse: [ ^ anException ].
	^ PhAFailure unwrap: (CurrentExecutionEnvironment value backgroundFailures ifEmpty: [ ^ anException ]) anyOne
]

{ #category : 'describing' }
PhATestOutcome >> comparisonIn: aContext [

	^ aContext findContextSuchThat: [ :each |
		  each receiver == case and: [ each isBlockContext not and: [ self class comparisons includes: each selector ] ] ]
]

{ #category : 'describing' }
PhATestOutcome >> describe: anException [

	| exception outcome |
	exception := PhAFailure unwrap: anException.
	(exception isKindOf: Warning) ifTrue: [ anException resumeUnchecked: nil ].
	(exception isKindOf: TestSkipped) ifTrue: [ ^ (self outcome: #skipped) at: #reason put: (PhAFailure messageOf: exception); yourself ].
	case shouldPass ifFalse: [ ^ self outcome: #expectedFailure ].
	outcome := (exception isKindOf: TestFailure) ifTrue: [ self describeFailure: exception ] ifFalse: [ self describeError: exception ].
	PhADebuggee keep: exception of: job in: (outcome at: #failure).
	^ outcome
]

{ #category : 'describing' }
PhATestOutcome >> describeError: anException [

	| failure |
	failure := PhAFailure describe: (self causeOf: anException) with: (self stackLeading: 2).
	anException class name = #TestTookTooMuchTime ifTrue: [ job explainLateness: failure ].
	^ (self outcome: #error)
		  at: #failure put: failure;
		  yourself
]

{ #category : 'describing' }
PhATestOutcome >> describeFailure: aFailure [

	| outcome |
	outcome := self outcome: #failed.
	outcome at: #failure put: (PhAFailure describe: aFailure with: (self stackLeading: 0)).
	(self comparisonIn: aFailure signalerContext) ifNotNil: [ :context |
		| texts |
		texts := PhAText contrast: (context tempAt: 1) with: (context tempAt: 2) upTo: 400.
		outcome at: #actual put: texts first.
		outcome at: #expected put: texts second ].
	^ outcome
]

{ #category : 'describing' }
PhATestOutcome >> outcome: aStatus [

	^ { (#name -> (self class nameOf: case)). (#status -> aStatus) } asDictionary
]

{ #category : 'running' }
PhATestOutcome >> run [
	"Answers nil for a plain pass."

	^ [
	  self runCase.
	  self shouldPass ifFalse: [ self outcome: #unexpectedPass ] ]
		  on: TestFailure , TestSkipped , Error , UnhandledException
		  do: [ :exception | self describe: exception ]
]

{ #category : 'running' }
PhATestOutcome >> runCase [
	"Dialogs get no answer, as in Pharo's own headless runs."

	[ (PhAGuard for: job) withoutRewriting: [ case runCaseManaged ] ]
		on: PhAPlatform dialogRequests
		do: [ :request |
			PhABridge hasWindow ifTrue: [ Error signal: 'The test opened a dialog: ' , request messageText asString ].
			job note: 'A test opened a dialog, and got no answer: ' , request messageText asString.
			request resume: nil ]
]

{ #category : 'initialization' }
PhATestOutcome >> setCase: aTestCase job: aJob [

	case := aTestCase.
	job := aJob
]

{ #category : 'private' }
PhATestOutcome >> shouldPass [
	"SUnit reads every pragma of the class for each case, which is slow beside a short test. Most cases need none of that."

	| isMarked isCustom |
	isMarked := case class withAllSuperclasses anySatisfy: [ :each |
		            (each includesSelector: case selector) and: [ each >> case selector hasPragmaNamed: #expectedFailure ] ].
	isCustom := #( #shouldPass #isExpectedFailure #expectedFailures ) anySatisfy: [ :each |
		            (case class lookupSelector: each) ~~ (TestCase lookupSelector: each) ].
	^ (isMarked or: [ isCustom ]) not or: [ case shouldPass ]
]

{ #category : 'describing' }
PhATestOutcome >> stackLeading: aCount [

	^ PhAStack own: (job ownPackages copyWith: case class package name) leading: aCount
]
