"
I save the image with the keeper's memo in it.
"
Class {
	#name : 'PhASave',
	#superclass : 'PhAOperation',
	#category : 'PharoAgent-Bridge-Operations',
	#package : 'PharoAgent-Bridge',
	#tag : 'Operations'
}

{ #category : 'accessing' }
PhASave class >> operationName [

	^ 'save'
]

{ #category : 'running' }
PhASave >> run [

	PhABridge memo: (self at: #memo).
	Smalltalk snapshot: true andQuit: false.
	^ true
]
