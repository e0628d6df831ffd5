"
I am known as McpStdioTransport, and let a script that was written for pharo-mcp run to its end. The VM's standard streams lead to no client here, so I leave them alone.
"
Class {
	#name : 'PhAMcpStdioTransport',
	#superclass : 'Object',
	#category : 'PharoAgent-Bridge-Extensions',
	#package : 'PharoAgent-Bridge',
	#tag : 'Extensions'
}

{ #category : 'instance creation' }
PhAMcpStdioTransport class >> stdin: anInput stdout: anOutput [

	^ self new
]
