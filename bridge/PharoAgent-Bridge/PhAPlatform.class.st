"
I am the bridge's way to the image's classes, packages and services, and hide how they differ between Pharo versions. I find each difference by asking the image, never by its version number, and try the newest name first because old ones linger as aliases.
"
Class {
	#name : 'PhAPlatform',
	#superclass : 'Object',
	#category : 'PharoAgent-Bridge-Core',
	#package : 'PharoAgent-Bridge',
	#tag : 'Core'
}

{ #category : 'probing' }
PhAPlatform class >> allows: anOperationName [

	^ self hasCodeModel or: [ #( 'describe' 'evaluate' 'save' ) includes: anOperationName ]
]

{ #category : 'enumerating' }
PhAPlatform class >> behaviorsDo: aBlock [

	self classesDo: [ :each |
		aBlock value: each.
		aBlock value: each classSide ]
]

{ #category : 'accessing' }
PhAPlatform class >> classNamed: aName [

	| class |
	class := Smalltalk globals at: aName asSymbol ifAbsent: [ ^ nil ].
	^ (class isBehavior and: [ class name = aName ]) ifTrue: [ class ]
]

{ #category : 'accessing' }
PhAPlatform class >> classes [

	^ (Array streamContents: [ :stream | self classesDo: [ :each | stream nextPut: each ] ]) sort: [ :a :b | a name <= b name ]
]

{ #category : 'enumerating' }
PhAPlatform class >> classesDo: aBlock [
	"Traits too, but no aliases. Pharo's cached lists miss a class whose name was undeclared until it was defined."

	Smalltalk globals keysAndValuesDo: [ :name :each | (each isBehavior and: [ each name = name ]) ifTrue: [ aBlock value: each ] ]
]

{ #category : 'enumerating' }
PhAPlatform class >> classesIn: aPackage [
	"A load that removes classes can leave them in their package's tags."

	^ aPackage definedClasses asArray reject: [ :each | each isObsolete ]
]

{ #category : 'compiling' }
PhAPlatform class >> compile: aCompiler [
	"In Pharo 14 the plain `compile` is the editor's, and answers nil for code that it does not like."

	^ (aCompiler respondsTo: #compileOrFail) ifTrue: [ aCompiler compileOrFail ] ifFalse: [ aCompiler compile ]
]

{ #category : 'exceptions' }
PhAPlatform class >> deprecation [

	^ self firstOf: #( #AutomaticRewriting #Deprecation )
]

{ #category : 'exceptions' }
PhAPlatform class >> dialogRequests [
	"Pharo 14 opens Monticello's dialog without any request, so there its warning counts as one."

	| names |
	names := #( #InformativeNotification #ConfirmationRequest #ProvideAnswerNotification ).
	(self has: #StMCMergeOrLoadChoicePresenter) ifTrue: [ names := names copyWith: #MCMergeOrLoadWarning ].
	^ names
		  inject: ExceptionSet new
		  into: [ :set :name |
			  Smalltalk globals at: name ifPresent: [ :class | set add: class ].
			  set ]
]

{ #category : 'accessing' }
PhAPlatform class >> dropStraysFrom: aPackage [
	"A class with traits that is rebuilt as it moves stays listed in its old tag, and would be removed with that."

	aPackage tags asArray do: [ :tag |
		(tag classes asArray reject: [ :each | each packageTag == tag ]) do: [ :each | tag removeClass: each ] ]
]

{ #category : 'compiling' }
PhAPlatform class >> ensureAuthor [
	"Pharo 12 would ask for a name in a dialog."

	Smalltalk globals at: #Author ifPresent: [ :author |
		(author perform: #fullNamePerSe) isEmptyOrNil ifTrue: [ author perform: #fullName: with: 'PharoAgent' ] ]
]

{ #category : 'exceptions' }
PhAPlatform class >> errorHandler: aHandler [

	Smalltalk globals at: #ErrorHandler ifPresent: [ :class |
		class
			perform: ((class respondsTo: #default:) ifTrue: [ #default: ] ifFalse: [ #defaultErrorHandler: ])
			with: aHandler ]
]

{ #category : 'compiling' }
PhAPlatform class >> errorsInScript: aString parsedBy: aCompiler [
	"An older compiler has no notices, and reports a fault only when it evaluates."

	(aCompiler respondsTo: #parseScript:) ifFalse: [
		aCompiler source: aString.
		^ #(  ) ].
	^ (aCompiler parseScript: aString) allNotices asArray select: [ :each | each isError ]
]

{ #category : 'compiling' }
PhAPlatform class >> evaluateDoIt: aMethod [
	"PhAStack ends a failure's frames at this selector."

	^ nil withArgs: #(  ) executeMethod: aMethod
]

{ #category : 'compiling' }
PhAPlatform class >> evaluateParsedBy: aCompiler [
	"Pharo 14's own evaluator leaves no frame that tells where the script's stack ends."

	^ (aCompiler respondsTo: #compileOrFail)
		  ifTrue: [ self evaluateDoIt: aCompiler compileOrFail ]
		  ifFalse: [ aCompiler evaluate ]
]

{ #category : 'probing' }
PhAPlatform class >> firstOf: someNames [

	someNames do: [ :name | Smalltalk globals at: name ifPresent: [ :class | ^ class ] ].
	^ nil
]

{ #category : 'windows' }
PhAPlatform class >> focusedWindow [

	| top |
	top := (self classNamed: #SystemWindow) ifNotNil: [ :class | class topWindow ].
	^ (self windows identityIncludes: top) ifTrue: [ top ]
]

{ #category : 'probing' }
PhAPlatform class >> has: aName [

	^ Smalltalk globals includesKey: aName
]

{ #category : 'probing' }
PhAPlatform class >> hasCodeModel [
	"False before Pharo 12, whose packages, protocols and announcements the bridge reads and changes code with."

	^ Object respondsTo: #codeChangeAnnouncer
]

{ #category : 'exceptions' }
PhAPlatform class >> isNotice: aRequest [
	"True for a dialog that only informs, and so needs no answer."

	^ aRequest class name = #InformativeNotification or: [ aRequest signalerContext selector = #inform: ]
]

{ #category : 'compiling' }
PhAPlatform class >> load: aMonticelloDefinition [

	(aMonticelloDefinition respondsTo: #loadWithLoader:)
		ifTrue: [ aMonticelloDefinition loadWithLoader: MCPackageLoader new ]
		ifFalse: [ aMonticelloDefinition load ]
]

{ #category : 'compiling' }
PhAPlatform class >> methodInstaller [
	"The class of what puts a method into its class. Before Pharo 14, that class does so itself."

	^ self firstOf: #( #OCMethodInstaller #Behavior )
]

{ #category : 'accessing' }
PhAPlatform class >> packageNamed: aName [
	"Pharo's own look-up ignores case."

	| package |
	package := self packageOrganizer packageNamed: aName ifAbsent: [ ^ nil ].
	^ package name = aName ifTrue: [ package ]
]

{ #category : 'accessing' }
PhAPlatform class >> packageOrganizer [

	^ PackageOrganizer default
]

{ #category : 'accessing' }
PhAPlatform class >> packagesNamed: someNames [
	"Those that the image has."

	^ (someNames collect: [ :each | self packageNamed: each ]) copyWithout: nil
]

{ #category : 'private' }
PhAPlatform class >> pair: aKey withTemporary: aName in: aContext [
	"Nil where this Pharo has named it otherwise."

	^ [ aKey -> (aContext readVariableNamed: aName) ] on: Error do: [ :error | nil ]
]

{ #category : 'processes' }
PhAPlatform class >> preemptionYields: aBoolean [
	"Answers what it was. A VM that cannot be told goes on as before."

	| was |
	was := Smalltalk vm processPreemptionYields.
	[ Smalltalk vm processPreemptionYields: aBoolean ] on: PrimitiveFailed do: [ :error | error return ].
	^ was
]

{ #category : 'processes' }
PhAPlatform class >> rearm: anEnsureContext with: aBlock [
	"It may hold its block twice: as the argument for a plain return, and in a temporary for unwinding."

	| old |
	old := anEnsureContext unwindBlock.
	1 to: anEnsureContext numArgs + 1 do: [ :index | (anEnsureContext tempAt: index) == old ifTrue: [ anEnsureContext tempAt: index put: aBlock ] ].
	anEnsureContext unwindComplete: nil
]

{ #category : 'accessing' }
PhAPlatform class >> refactoringClass: aName [
	"Pharo 14 renames many of the engine's classes."

	^ self firstOf: { ('Re' , (aName allButFirst: 2)) asSymbol. aName }
]

{ #category : 'accessing' }
PhAPlatform class >> resendOnResume: aMessageNotUnderstood [
	"Its flag has no setter, and another name from Pharo 14."

	aMessageNotUnderstood
		instVarNamed: ((aMessageNotUnderstood class hasSlotNamed: #hasToResend) ifTrue: [ #hasToResend ] ifFalse: [ #reachedDefaultHandler ])
		put: true
]

{ #category : 'exceptions' }
PhAPlatform class >> signalContextOf: anException [
	"The accessor comes only with the debugger's window."

	^ anException instVarNamed: #signalContext
]

{ #category : 'accessing' }
PhAPlatform class >> sources [
	"What keeps the source of methods."

	^ (self classNamed: #SourcesManager) ifNil: [ Smalltalk globals at: #SourceFiles ] ifNotNil: [ :class | class current ]
]

{ #category : 'compiling' }
PhAPlatform class >> stamp: aCompiler [
	"Before Pharo 14, a compiler dates its method unasked."

	(self has: #OCMethodInstaller) ifTrue: [ aCompiler changeStamp: DateAndTime now asString ]
]

{ #category : 'windows' }
PhAPlatform class >> tell: aString [

	(self classNamed: #InformativeNotification) ifNil: [ self inform: aString ] ifNotNil: [ :class | class signal: aString ]
]

{ #category : 'processes' }
PhAPlatform class >> variableBoundBy: aContext [
	"The process-specific variable that a frame has bound, with the value that it will put back. Nil for any other frame."

	(aContext isNil or: [ aContext isBlockContext ]) ifTrue: [ ^ nil ].
	(aContext selector = #value:during: and: [ aContext method methodClass == DynamicVariable ]) ifTrue: [
		^ self pair: aContext receiver withTemporary: #oldValue in: aContext ].
	^ (aContext selector = #activate:for: and: [ aContext receiver == CurrentExecutionEnvironment ]) ifTrue: [
		  self pair: CurrentExecutionEnvironment soleInstance withTemporary: #current in: aContext ]
]

{ #category : 'processes' }
PhAPlatform class >> variablesOf: aProcess [
	"A copy of its process-specific values, each at its variable's index."

	^ (aProcess instVarNamed: #env) ifNil: [ #(  ) ] ifNotNil: [ :values | Array withAll: values ]
]

{ #category : 'processes' }
PhAPlatform class >> variablesOf: aProcess put: someValues [

	aProcess instVarNamed: #env put: (WeakArray withAll: someValues)
]

{ #category : 'processes' }
PhAPlatform class >> wait: aSemaphore upToMilliseconds: aCount [
	"Answers whether the time ran out."

	^ aSemaphore
		  perform: ((aSemaphore respondsTo: #waitTimeoutMilliseconds:)
				   ifTrue: [ #waitTimeoutMilliseconds: ]
				   ifFalse: [ #waitTimeoutMSecs: ])
		  with: aCount
]

{ #category : 'windows' }
PhAPlatform class >> windows [
	"The frontmost first. A headless image has a world too, unless it has no Morphic."

	^ (Smalltalk globals at: #World ifAbsent: [ nil ])
		  ifNil: [ #(  ) ]
		  ifNotNil: [ :world | world submorphs asArray select: [ :each | each isSystemWindow ] ]
]
