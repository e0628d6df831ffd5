"
I print and describe any object on one line, whatever its printOn: does. A proxy is sent no message, and a class whose printOn: hung once is not waited for again.
"
Class {
	#name : 'PhAPrinter',
	#superclass : 'Object',
	#instVars : [
		'hanging',
		'processVariables'
	],
	#category : 'PharoAgent-Bridge-Debugging',
	#package : 'PharoAgent-Bridge',
	#tag : 'Debugging'
}

{ #category : 'describing' }
PhAPrinter >> describe: anObject upTo: aSize [
	"Only an object with more to show gets a handle."

	^ {
		  (#text -> (self print: anObject upTo: aSize)).
		  (#className -> (PhAText classOf: anObject) name).
		  (#handle -> ((self isPlain: anObject upTo: aSize) ifFalse: [ PhAHandles objects nameFor: anObject ])) } asDictionary
]

{ #category : 'describing' }
PhAPrinter >> describeVariables: someAssociations [

	^ someAssociations collect: [ :each | (self describe: each value upTo: 100) at: #name put: each key; yourself ]
]

{ #category : 'initialization' }
PhAPrinter >> initialize [

	super initialize.
	hanging := IdentitySet new
]

{ #category : 'testing' }
PhAPrinter >> isPlain: anObject upTo: aSize [
	"True where printing shows all that there is."

	(PhAText isProxy: anObject) ifTrue: [ ^ false ].
	anObject isString ifTrue: [ ^ anObject size + 2 <= aSize ].
	^ { UndefinedObject. Boolean. Number. Character } anySatisfy: [ :each | anObject isKindOf: each ]
]

{ #category : 'private' }
PhAPrinter >> name: aClass because: aReason [

	^ '{1} {2} ({3})' format: { aClass name first isVowel ifTrue: [ 'an' ] ifFalse: [ 'a' ]. aClass name. aReason }
]

{ #category : 'private' }
PhAPrinter >> note: aString [
	"What printing has to say is not about the caller's code."
]

{ #category : 'private' }
PhAPrinter >> patientlyPrint: anObject upTo: aSize [

	| done text process |
	done := Semaphore new.
	process := PhAProcesses newProcessNamed: 'printer' doing: [
		           text := self withProcessVariables: [ self tryToPrint: anObject upTo: aSize ].
		           done signal ].
	[ PhAProcesses run: process until: done upToMilliseconds: 500 ] ensure: [ text ifNil: [ PhAProcesses end: process ] ].
	^ text
]

{ #category : 'printing' }
PhAPrinter >> print: anObject upTo: aSize [

	| class |
	class := PhAText classOf: anObject.
	(PhAText isProxy: anObject) ifTrue: [ ^ self name: class because: 'a proxy, not printed' ].
	(hanging includes: class) ifFalse: [
		(self patientlyPrint: anObject upTo: aSize) ifNotNil: [ :text | ^ text ].
		hanging add: class ].
	^ self name: class because: 'its printOn: does not end'
]

{ #category : 'accessing' }
PhAPrinter >> processVariables: someProcessVariables [
	"Those of the frame whose objects I print."

	processVariables := someProcessVariables
]

{ #category : 'private' }
PhAPrinter >> tryToPrint: anObject upTo: aSize [

	^ [ (PhAGuard for: self) withoutRewriting: [ PhAText limit: (PhAText print: anObject upTo: aSize) to: aSize ] ]
		  on: Error , Halt , UnhandledException
		  do: [ :error | self name: (PhAText classOf: anObject) because: 'its printOn: fails with ' , error class name ]
]

{ #category : 'private' }
PhAPrinter >> withProcessVariables: aBlock [

	^ processVariables ifNil: [ aBlock value ] ifNotNil: [ processVariables during: aBlock ]
]
