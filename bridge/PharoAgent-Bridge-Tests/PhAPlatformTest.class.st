"
I test the probes that find out what this Pharo has.
"
Class {
	#name : 'PhAPlatformTest',
	#superclass : 'TestCase',
	#category : 'PharoAgent-Bridge-Tests-Calls',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Calls'
}

{ #category : 'tests' }
PhAPlatformTest >> testClassNamedIgnoresOtherGlobals [

	self assert: (PhAPlatform classNamed: 'Array') equals: Array.
	self assert: (PhAPlatform classNamed: 'Smalltalk') isNil
]

{ #category : 'tests' }
PhAPlatformTest >> testErrorsInScriptLeavesOutWarnings [

	self assertEmpty: (PhAPlatform errorsInScript: '| unused | 3 + 4' parsedBy: Smalltalk compiler).
	self denyEmpty: (PhAPlatform errorsInScript: '3 +' parsedBy: Smalltalk compiler)
]

{ #category : 'tests' }
PhAPlatformTest >> testEvaluatesAParsedScript [

	| compiler |
	compiler := Smalltalk compiler.
	PhAPlatform errorsInScript: '3 + 4' parsedBy: compiler.
	self assert: (PhAPlatform evaluateParsedBy: compiler) equals: 7
]

{ #category : 'tests' }
PhAPlatformTest >> testFirstOfSkipsAbsentNames [

	self assert: (PhAPlatform firstOf: #( #PhANoSuchClass #Array #Set )) equals: Array.
	self assert: (PhAPlatform firstOf: #( #PhANoSuchClass )) isNil
]

{ #category : 'tests' }
PhAPlatformTest >> testPackageNamedMindsCase [

	self assert: (PhAPlatform packageNamed: 'PharoAgent-Bridge') equals: PhAPlatform package.
	self assert: (PhAPlatform packageNamed: 'pharoagent-bridge') isNil
]

{ #category : 'tests' }
PhAPlatformTest >> testSignalContextIsThatOfTheSignal [

	[ Error new signal ]
		on: Error
		do: [ :error | self assert: (PhAPlatform signalContextOf: error) receiver identicalTo: error ]
]

{ #category : 'tests' }
PhAPlatformTest >> testSourcesCanPutOffFlushing [

	| hasRun |
	hasRun := false.
	PhAPlatform sources deferFlushDuring: [ hasRun := true ].
	self assert: hasRun
]

{ #category : 'tests' }
PhAPlatformTest >> testWaitAnswersWhetherTheTimeRanOut [

	self assert: (PhAPlatform wait: Semaphore new upToMilliseconds: 1).
	self deny: (PhAPlatform wait: (Semaphore new signal; yourself) upToMilliseconds: 1000)
]
