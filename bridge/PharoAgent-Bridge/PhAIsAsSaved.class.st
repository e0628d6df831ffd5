"
I answer whether the image's code is still what the keeper knew when it wrote the memo. An image that saved itself later carries the same memo with other code.
"
Class {
	#name : 'PhAIsAsSaved',
	#superclass : 'PhAQuery',
	#category : 'PharoAgent-Bridge-Code',
	#package : 'PharoAgent-Bridge',
	#tag : 'Code'
}

{ #category : 'accessing' }
PhAIsAsSaved class >> operationName [

	^ 'isAsSaved'
]

{ #category : 'running' }
PhAIsAsSaved >> run [

	^ PhARecorder default isAsSavedAfterReports: (self at: #reports)
]
