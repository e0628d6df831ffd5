"
I know what this image offers to pharo-agent's clients: the servers that are served, and the class-side methods with a pragma `<mcpPrompt>`, `<mcpTool>`, `<mcpResource>` or `<mcpServer>`. I tell the keeper when either may have changed.

	AgentMcp serve: aServerOfPharoMcp

The protocol's classes (McpPrompt and so on) are empty subclasses of my PhAMcp ones, made only where the name is free. Loading pharo-mcp therefore redefines them and inherits no method of ours, and their instances keep their variables.
"
Class {
	#name : 'AgentMcp',
	#superclass : 'Object',
	#classInstVars : [
		'servers',
		'default',
		'watcher',
		'hasPragmas',
		'isAnnounced'
	],
	#category : 'PharoAgent-Bridge-Extensions',
	#package : 'PharoAgent-Bridge',
	#tag : 'Extensions'
}

{ #category : 'announcing' }
AgentMcp class >> changed [
	"Once is enough until the keeper has looked. What a listing itself does must not call for another."

	| bridge |
	bridge := PhABridge current ifNil: [ ^ self ].
	(isAnnounced == true or: [ (bridge activeJob ifNotNil: [ :job | job operationClass ]) == PhAListOffers ]) ifTrue: [ ^ self ].
	isAnnounced := true.
	bridge announce: #signal with: { (#topic -> 'offers') }
]

{ #category : 'announcing' }
AgentMcp class >> codeChanged [
	"A method with a pragma can call any other."

	(isAnnounced ~~ true and: [ hasPragmas == true or: [ self pragmas isNotEmpty ] ]) ifTrue: [ self changed ]
]

{ #category : 'accessing' }
AgentMcp class >> defaultServer [

	^ default ifNil: [
		  default := PhAMcpServer name: 'default' version: '1'.
		  self serve: default ]
]

{ #category : 'accessing' }
AgentMcp class >> definitionsIn: aServer [

	^ #( #prompts #tools #resources #resourceTemplates ) flatCollect: [ :each |
		  (aServer respondsTo: each) ifTrue: [ (aServer perform: each) values ] ifFalse: [ #(  ) ] ]
]

{ #category : 'private' }
AgentMcp class >> foreignDefinitions [

	^ [ self foreignServers flatCollect: [ :each | self definitionsIn: each ] ] on: Error do: [ :error | #(  ) ]
]

{ #category : 'private' }
AgentMcp class >> foreignServers [

	^ self servers reject: [ :each | each isKindOf: PhAMcpServer ]
]

{ #category : 'installing' }
AgentMcp class >> install [

	| announcer |
	announcer := Object codeChangeAnnouncer.
	announcer unsubscribe: self.
	self installNames.
	isAnnounced := true.
	{ MethodAdded. MethodModified. MethodRemoved. ClassAdded. ClassRemoved. ClassRenamed. ClassModificationApplied } do: [ :each |
		announcer weak when: each send: #codeChanged to: self ]
]

{ #category : 'installing' }
AgentMcp class >> install: aClass as: aName [

	Object classInstaller make: [ :builder |
		builder
			superclass: aClass;
			name: aName;
			package: 'PharoAgent-Bridge-Names';
			comment: aClass comment , String cr , 'All of my methods are in my superclass.' ].
	(MCPackage named: 'PharoAgent-Bridge-Names') workingCopy modified: false
]

{ #category : 'installing' }
AgentMcp class >> installNames [
	"Neither Epicea nor the journal is to take these for someone's work."

	(self protocolNames reject: [ :each | PhAPlatform has: each key ]) ifNotEmpty: [ :missing |
		Object codeChangeAnnouncer unsubscribe: PhARecorder default.
		Smalltalk globals
			at: #EpMonitor
			ifPresent: [ :monitor | monitor disableDuring: [ missing do: [ :each | self install: each value as: each key ] ] ]
			ifAbsent: [ missing do: [ :each | self install: each value as: each key ] ] ]
]

{ #category : 'announcing' }
AgentMcp class >> noteListing [

	isAnnounced := false.
	hasPragmas := self pragmas isNotEmpty.
	self watch
]

{ #category : 'accessing' }
AgentMcp class >> pragmas [
	"Pharo's cache of pragmas also holds those of traits and of removed classes."

	^ (#( #mcpPrompt #mcpResource #mcpServer #mcpTool ) flatCollect: [ :each | Pragma allNamed: each ]) select: [ :each |
		  | owner |
		  owner := each methodClass instanceSide.
		  owner isTrait not and: [ (PhAPlatform classNamed: owner name) == owner ] ]
]

{ #category : 'installing' }
AgentMcp class >> protocolNames [
	"pharo-mcp's guides and its code spell one of them differently."

	^ ({ PhAMcpContentItem. PhAMcpPrompt. PhAMcpPromptArgument. PhAMcpPromptMessage. PhAMcpResource. PhAMcpResourceTemplate.
	   PhAMcpSchema. PhAMcpServer. PhAMcpStdioTransport. PhAMcpTool. PhAMcpToolResult }
		   collect: [ :each | (each name allButFirst: 3) asSymbol -> each ]) copyWith: #MCPContentItem -> PhAMcpContentItem
]

{ #category : 'serving' }
AgentMcp class >> serve: aServer [
	"It takes the place of one with the same name, so the code that makes a server can be run again."

	((aServer respondsTo: #tools) and: [ aServer respondsTo: #prompts ]) ifFalse: [
		self error: 'Only an McpServer can be served, and this is an instance of ' , aServer class name ].
	servers := (self servers reject: [ :each | each == aServer or: [ each ~~ default and: [ each name = aServer name ] ] ]) copyWith: aServer.
	self changed.
	self watch.
	^ aServer
]

{ #category : 'accessing' }
AgentMcp class >> servers [

	^ servers ifNil: [ #(  ) ]
]

{ #category : 'serving' }
AgentMcp class >> stopServing: aServer [

	servers := self servers reject: [ :each | each == aServer ].
	self changed
]

{ #category : 'announcing' }
AgentMcp class >> watch [
	"A server that is not of our making tells nobody when it changes."

	| seen |
	(watcher isNotNil or: [ self foreignServers isEmpty ]) ifTrue: [ ^ self ].
	seen := self foreignDefinitions.
	watcher := [
	           [
	           [ self foreignServers isEmpty ] whileFalse: [
		           (Delay forMilliseconds: 500) wait.
		           seen = (seen := self foreignDefinitions) ifFalse: [ self changed ] ] ] ensure: [ watcher := nil ] ]
		           forkAt: Processor userSchedulingPriority
		           named: 'pharo-agent server watcher'
]
