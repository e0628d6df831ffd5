"
I put pharo-agent's console in the world menu. The keeper opens it, since the image knows neither its address nor its token.
"
Class {
	#name : 'PhAConsoleMenu',
	#superclass : 'Object',
	#category : 'PharoAgent-Bridge-Core',
	#package : 'PharoAgent-Bridge',
	#tag : 'Core'
}

{ #category : 'world menu' }
PhAConsoleMenu class >> menuCommandOn: aBuilder [

	<worldMenu>
	PhABridge isKept ifFalse: [ ^ self ].
	(aBuilder item: #PharoAgentConsole)
		label: 'Agent Console';
		parent: #Tools;
		help: 'Watch and steer the agents of this project, in a web browser.';
		action: [ self openConsole ]
]

{ #category : 'world menu' }
PhAConsoleMenu class >> openConsole [

	PhABridge current
		ifNil: [ PhAPlatform tell: 'pharo-agent no longer keeps this image. In the project, run: pharo-agent console' ]
		ifNotNil: [ :bridge | bridge announce: #signal with: { (#topic -> 'console') } ]
]
