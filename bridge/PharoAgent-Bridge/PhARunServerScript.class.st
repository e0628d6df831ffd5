"
I run an image's start-up script, which finds a free port in `port` and a secret in `token`, and starts an MCP server with them.
Zinc would open that port again whenever the saved image starts. So I keep the Zinc servers on it, and the script's value, and stop them before the next run and at the next start.
"
Class {
	#name : 'PhARunServerScript',
	#superclass : 'PhAEvaluate',
	#classInstVars : [
		'started'
	],
	#category : 'PharoAgent-Bridge-Extensions',
	#package : 'PharoAgent-Bridge',
	#tag : 'Extensions'
}

{ #category : 'accessing' }
PhARunServerScript class >> keep: someServers [

	started := (started ifNil: [ #(  ) ]) , someServers
]

{ #category : 'accessing' }
PhARunServerScript class >> operationName [

	^ 'runServerScript'
]

{ #category : 'stopping' }
PhARunServerScript class >> stopServers [

	(started ifNil: [ ^ self ]) do: [ :each |
		#( #stop #unregister ) do: [ :selector |
			(each respondsTo: selector) ifTrue: [ [ each perform: selector ] on: Error do: [ :error | PhAErrorHandler report: error ] ] ] ].
	started := nil.
	self variables removeAll
]

{ #category : 'running' }
PhARunServerScript >> describe: anObject [

	self class keep: { anObject }.
	^ Dictionary with: #isOnEveryInterface -> (self zincServers anySatisfy: [ :each | each isRunning and: [ each bindingAddress isNil ] ])
]

{ #category : 'running' }
PhARunServerScript >> run [

	self class stopServers.
	#( #port #token ) do: [ :each | self class declare: each as: (self at: each) ].
	^ [ self evaluate ] ensure: [ self class keep: self zincServers ]
]

{ #category : 'private' }
PhARunServerScript >> zincServers [

	^ ((PhAPlatform classNamed: #ZnServer) ifNil: [ ^ #(  ) ]) allSubInstances asArray select: [ :each | each port = (self at: #port) ]
]
