"
I hold prompts, tools and resources, and am known as McpServer. pharo-agent serves the default one, and any other from `start` until `stop`. I open no port, and never start a transport that I am given.
"
Class {
	#name : 'PhAMcpServer',
	#superclass : 'Object',
	#instVars : [
		'name',
		'version',
		'prompts',
		'tools',
		'resources',
		'resourceTemplates',
		'transport'
	],
	#category : 'PharoAgent-Bridge-Extensions',
	#package : 'PharoAgent-Bridge',
	#tag : 'Extensions'
}

{ #category : 'instance creation' }
PhAMcpServer class >> default [

	^ AgentMcp defaultServer
]

{ #category : 'instance creation' }
PhAMcpServer class >> name: aName version: aVersion [

	^ (self new name: aName) version: aVersion
]

{ #category : 'adding' }
PhAMcpServer >> addPrompt: aPrompt [

	self at: aPrompt name in: prompts put: aPrompt
]

{ #category : 'adding' }
PhAMcpServer >> addResource: aResource [

	self at: aResource uri in: resources put: aResource
]

{ #category : 'adding' }
PhAMcpServer >> addResourceTemplate: aTemplate [

	self at: aTemplate uriTemplate in: resourceTemplates put: aTemplate
]

{ #category : 'adding' }
PhAMcpServer >> addTool: aTool [

	self at: aTool name in: tools put: aTool
]

{ #category : 'private' }
PhAMcpServer >> at: aKey in: aDictionary put: aDefinition [

	aDictionary at: aKey asString put: aDefinition.
	AgentMcp changed.
	^ aDefinition
]

{ #category : 'initialization' }
PhAMcpServer >> initialize [

	super initialize.
	name := self class name asString.
	prompts := OrderedDictionary new.
	tools := OrderedDictionary new.
	resources := OrderedDictionary new.
	resourceTemplates := OrderedDictionary new
]

{ #category : 'accessing' }
PhAMcpServer >> name [

	^ name
]

{ #category : 'accessing' }
PhAMcpServer >> name: anObject [

	name := anObject
]

{ #category : 'accessing' }
PhAMcpServer >> promptNamed: aName [

	^ prompts at: aName asString ifAbsent: nil
]

{ #category : 'accessing' }
PhAMcpServer >> prompts [

	^ prompts
]

{ #category : 'private' }
PhAMcpServer >> removeKey: aKey from: aDictionary [

	aDictionary removeKey: aKey asString ifAbsent: [ ^ self ].
	AgentMcp changed
]

{ #category : 'removing' }
PhAMcpServer >> removePrompt: aName [

	self removeKey: aName from: prompts
]

{ #category : 'removing' }
PhAMcpServer >> removeResource: aUri [

	self removeKey: aUri from: resources
]

{ #category : 'removing' }
PhAMcpServer >> removeResourceTemplate: aTemplate [

	self removeKey: aTemplate from: resourceTemplates
]

{ #category : 'removing' }
PhAMcpServer >> removeTool: aName [

	self removeKey: aName from: tools
]

{ #category : 'accessing' }
PhAMcpServer >> resourceAtUri: aUri [

	^ resources at: aUri asString ifAbsent: nil
]

{ #category : 'accessing' }
PhAMcpServer >> resourceTemplates [

	^ resourceTemplates
]

{ #category : 'accessing' }
PhAMcpServer >> resources [

	^ resources
]

{ #category : 'serving' }
PhAMcpServer >> start [

	AgentMcp serve: self
]

{ #category : 'serving' }
PhAMcpServer >> stop [

	AgentMcp stopServing: self
]

{ #category : 'accessing' }
PhAMcpServer >> toolNamed: aName [

	^ tools at: aName asString ifAbsent: nil
]

{ #category : 'accessing' }
PhAMcpServer >> tools [

	^ tools
]

{ #category : 'accessing' }
PhAMcpServer >> transport [

	^ transport
]

{ #category : 'accessing' }
PhAMcpServer >> transport: anObject [

	transport := anObject
]

{ #category : 'accessing' }
PhAMcpServer >> version [

	^ version
]

{ #category : 'accessing' }
PhAMcpServer >> version: anObject [

	version := anObject
]
