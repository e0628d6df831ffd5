"
I test how errors from before the bridge has dialled out are kept.
"
Class {
	#name : 'PhAErrorHandlerTest',
	#superclass : 'TestCase',
	#category : 'PharoAgent-Bridge-Tests-Calls',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Calls'
}

{ #category : 'tests' }
PhAErrorHandlerTest >> testKeptFailuresAreTakenOnceAndInOrder [

	PhAErrorHandler keep: #first; keep: #second.
	self assert: PhAErrorHandler takeKept equals: #( #first #second ).
	self assertEmpty: PhAErrorHandler takeKept
]
