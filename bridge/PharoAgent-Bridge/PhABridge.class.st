"
I am pharo-agent's end inside an image. I dial out to the keeper that started the VM, and run each of its requests as a PhAJob.

My listener outranks all work, so it can always interrupt a job. The image opens no port, and I keep no secret: the token is read from the environment and sent once.

The memo is text that the keeper leaves with each snapshot, so that the image file itself knows its place in the journal.
"
Class {
	#name : 'PhABridge',
	#superclass : 'Object',
	#instVars : [
		'connection',
		'jobs',
		'watchdog',
		'slicer'
	],
	#classInstVars : [
		'current',
		'memo'
	],
	#category : 'PharoAgent-Bridge-Core',
	#package : 'PharoAgent-Bridge',
	#tag : 'Core'
}

{ #category : 'system startup' }
PhABridge class >> abandonCurrent [

	current ifNotNil: [ :stale |
		current := nil.
		stale abandon ]
]

{ #category : 'accessing' }
PhABridge class >> current [

	^ current
]

{ #category : 'accessing' }
PhABridge class >> forgetCurrent [

	current := nil
]

{ #category : 'system startup' }
PhABridge class >> guardImage [

	self hasWindow ifFalse: [ PhAPlatform errorHandler: PhAErrorHandler new ].
	PhATranscript install
]

{ #category : 'testing' }
PhABridge class >> hasWindow [

	^ (self setting: 'WINDOW') = 'true'
]

{ #category : 'testing' }
PhABridge class >> isKept [
	"False where a person opens a saved image without pharo-agent."

	^ (self setting: 'PORT') isNotNil
]

{ #category : 'accessing' }
PhABridge class >> memo [

	^ memo
]

{ #category : 'accessing' }
PhABridge class >> memo: aString [

	memo := aString
]

{ #category : 'starting' }
PhABridge class >> registerForSessions [
	"The session comes before any user's code. I come last, because Pharo resets its error handler and Transcript in its own start-up."

	(SessionManager default hasRegistered: PhASession name) ifFalse: [
		SessionManager default registerSystemClassNamed: PhASession name atPriority: SmallInteger maxVal ].
	(SessionManager default hasRegistered: self name) ifFalse: [
		SessionManager default registerUserClassNamed: self name atPriority: SmallInteger maxVal ]
]

{ #category : 'private' }
PhABridge class >> setting: aName [

	^ OSEnvironment current at: 'PHARO_AGENT_BRIDGE_' , aName ifAbsent: [ nil ]
]

{ #category : 'system startup' }
PhABridge class >> shutDown: isImageQuitting [

	current ifNotNil: [ :bridge | bridge aboutToStop ]
]

{ #category : 'starting' }
PhABridge class >> start [

	self registerForSessions.
	PhASession install.
	PhAPlatform ensureAuthor.
	PhAPlatform hasCodeModel ifTrue: [
		AgentMcp install.
		PhARecorder default subscribe ].
	current := self new dial
]

{ #category : 'system startup' }
PhABridge class >> startUp: isImageStarting [

	isImageStarting ifTrue: [
		self abandonCurrent.
		PhARunServerScript stopServers ].
	current ifNotNil: [ :bridge | bridge adaptSlicer ].
	self isKept ifTrue: [ self guardImage ]
]

{ #category : 'stopping' }
PhABridge >> abandon [
	"The image was saved while connected. Its socket is dead, and its requests must not go on."

	connection abandon.
	connection := nil.
	watchdog stop.
	slicer ifNotNil: [ slicer stop ].
	jobs do: [ :job | job abandon ]
]

{ #category : 'stopping' }
PhABridge >> aboutToStop [
	"The image file would keep the slicer's setting of the VM."

	jobs do: [ :job | PhARecorder default report: job touches ].
	PhARecorder default reportShared.
	connection drain.
	slicer stop
]

{ #category : 'accessing' }
PhABridge >> activeJob [

	^ jobs detect: [ :job | job isActive ] ifNone: [ nil ]
]

{ #category : 'private' }
PhABridge >> adaptSlicer [

	PhAPlatform hasCodeModel ifTrue: [ slicer adaptTo: jobs ]
]

{ #category : 'serving' }
PhABridge >> announce: aKind with: someAssociations [

	self send: (someAssociations copyWith: #event -> aKind) asDictionary
]

{ #category : 'private' }
PhABridge >> changeJobs: aBlock [

	[
	jobs := aBlock value.
	self adaptSlicer ] valueUnpreemptively
]

{ #category : 'starting' }
PhABridge >> dial [

	connection := PhAConnection toPort: (self class setting: 'PORT') asInteger.
	connection send: { (#token -> (self class setting: 'TOKEN')) } asDictionary.
	self class guardImage.
	watchdog start.
	connection onMessage: [ :message | self dispatch: message ] onClose: [ self keeperLost ]
]

{ #category : 'serving' }
PhABridge >> dispatch: aMessage [

	(aMessage at: #op) = 'interrupt' ifFalse: [ ^ self startJob: (PhAJob for: aMessage in: self) ].
	jobs
		detect: [ :job | job id = (aMessage at: #id) ]
		ifFound: [ :job | job interrupt: #cancelled ]
]

{ #category : 'serving' }
PhABridge >> forgetJob: aJob [

	self changeJobs: [ jobs copyWithout: aJob ]
]

{ #category : 'initialization' }
PhABridge >> initialize [

	super initialize.
	jobs := #(  ).
	slicer := PhATimeSlicer new.
	watchdog := PhAWatchdog on: self
]

{ #category : 'accessing' }
PhABridge >> jobs [

	^ jobs
]

{ #category : 'stopping' }
PhABridge >> keeperLost [
	"A person's image stays. Their later changes wait in the recorder, and are saved with it."

	self class hasWindow ifFalse: [ ^ Smalltalk exit: 0 ].
	watchdog stop.
	self changeJobs: [ #(  ) ].
	self class forgetCurrent
]

{ #category : 'serving' }
PhABridge >> send: aDictionary [

	connection ifNotNil: [ connection send: aDictionary ]
]

{ #category : 'accessing' }
PhABridge >> slicer [

	^ slicer
]

{ #category : 'serving' }
PhABridge >> startJob: aJob [

	self changeJobs: [ jobs copyWith: aJob ].
	aJob start.
	watchdog wake
]
