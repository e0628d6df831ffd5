"
I am a layer for tests. I answer my question as it is, and am off unless a test runs.
"
Class {
	#name : 'PhASampleLayer',
	#superclass : 'AgentContextLayer',
	#category : 'PharoAgent-Bridge-Tests',
	#package : 'PharoAgent-Bridge-Tests'
}

{ #category : 'testing' }
PhASampleLayer >> isEnabled [

	^ CurrentExecutionEnvironment value isTest
]

{ #category : 'accessing' }
PhASampleLayer >> linesFor: aQuestion [

	^ aQuestion
]
