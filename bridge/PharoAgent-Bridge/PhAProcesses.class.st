"
I start, watch and end the processes in which the bridge runs code that may never return.
"
Class {
	#name : 'PhAProcesses',
	#superclass : 'Object',
	#category : 'PharoAgent-Bridge-Core',
	#package : 'PharoAgent-Bridge',
	#tag : 'Core'
}

{ #category : 'processes' }
PhAProcesses class >> abandon: aProcess [
	"Nothing more of it runs, not even its ensure: blocks."

	PhASymbolLock suspendOutside: aProcess.
	aProcess suspendedContext: nil
]

{ #category : 'private' }
PhAProcesses class >> cushion: anUnwindContext [
	"Pharo 12 and 13 unwind past the end of a block that is one instruction long, such as the [ ^ self ] of valueUninterruptably, which can crash the VM."

	| block |
	block := anUnwindContext unwindBlock.
	(block isClosure and: [ block compiledBlock initialPC = block compiledBlock endPC ]) ifTrue: [
		anUnwindContext tempAt: anUnwindContext numArgs + 1 put: [ block value ] ]
]

{ #category : 'private' }
PhAProcesses class >> cushionAllOf: aProcess [

	| context |
	context := aProcess == Processor activeProcess ifTrue: [ thisContext ] ifFalse: [ aProcess suspendedContext ].
	[ context isNil ] whileFalse: [
		context isUnwindContext ifTrue: [ self cushion: context ].
		context := context sender ]
]

{ #category : 'accessing' }
PhAProcesses class >> depthLimit [

	^ 500000
]

{ #category : 'processes' }
PhAProcesses class >> end: aProcess [

	^ self end: aProcess at: PhAOperation priority
]

{ #category : 'processes' }
PhAProcesses class >> end: aProcess at: aPriority [
	"Its ensure: blocks run at that priority. Answers false where one did not end, and was given up."

	| done unwinder |
	done := Semaphore new.
	unwinder := self newProcessNamed: 'unwinder' doing: [
		            [ self terminate: aProcess ] on: Error do: [ :error | error return ].
		            done signal ].
	unwinder priority: aPriority.
	(self run: unwinder until: done upToMilliseconds: 1000) = #done ifTrue: [ ^ true ].
	self abandon: unwinder; abandon: aProcess.
	^ false
]

{ #category : 'testing' }
PhAProcesses class >> isSaving: aProcess [
	"Pharo finishes its start-up in the process that saved the image, so that one may end only afterwards."

	^ (aProcess suspendedContext ifNil: [ ^ false ]) stack anySatisfy: [ :each | each receiver == SessionManager default ]
]

{ #category : 'testing' }
PhAProcesses class >> isTooDeep: aProcess [

	| context |
	context := aProcess suspendedContext.
	self depthLimit timesRepeat: [
		context ifNil: [ ^ false ].
		context := context sender ].
	^ true
]

{ #category : 'processes' }
PhAProcesses class >> newProcessNamed: aName doing: aBlock [
	"It belongs to no test, which would end it along with its own."

	| process |
	DefaultExecutionEnvironment beActiveDuring: [ process := aBlock newProcess ].
	^ process
		  name: 'pharo-agent ' , aName;
		  priority: PhAOperation priority;
		  yourself
]

{ #category : 'processes' }
PhAProcesses class >> run: aProcess until: aSemaphore upToMilliseconds: aCount [
	"Answers #done, #timeout or #recursion. The process is left as it is then."

	| priority |
	priority := Processor activePriority.
	Processor activeProcess priority: (priority max: Processor userInterruptPriority).
	^ [
	  aProcess isSuspended ifTrue: [ aProcess resume ].
	  self watch: aProcess until: aSemaphore upToMilliseconds: aCount ] ensure: [ Processor activeProcess priority: priority ]
]

{ #category : 'processes' }
PhAProcesses class >> terminate: aProcess [
	"Its stack may change under the look at it, which must not save it."

	PhAPlatform hasCodeModel ifTrue: [ [ self cushionAllOf: aProcess ] on: Error do: [ :error | error return ] ].
	aProcess terminate
]

{ #category : 'private' }
PhAProcesses class >> watch: aProcess until: aSemaphore upToMilliseconds: aCount [

	| start |
	start := Time millisecondClockValue.
	[ PhAPlatform wait: aSemaphore upToMilliseconds: 20 ] whileTrue: [
		(self isTooDeep: aProcess) ifTrue: [ ^ #recursion ].
		(Time millisecondsSince: start) >= aCount ifTrue: [ ^ #timeout ] ].
	^ #done
]
