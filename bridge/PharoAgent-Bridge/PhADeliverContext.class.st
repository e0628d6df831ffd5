"
I bring the keeper's text to the process that waits in `AgentContext>>promptFor:`.
"
Class {
	#name : 'PhADeliverContext',
	#superclass : 'PhAQuery',
	#category : 'PharoAgent-Bridge-Context',
	#package : 'PharoAgent-Bridge',
	#tag : 'Context'
}

{ #category : 'accessing' }
PhADeliverContext class >> operationName [

	^ 'deliverContext'
]

{ #category : 'running' }
PhADeliverContext >> run [

	AgentContext default deliver: (self at: #text) for: (self at: #ticket).
	^ true
]
