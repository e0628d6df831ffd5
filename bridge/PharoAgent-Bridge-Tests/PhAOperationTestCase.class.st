"
I run an operation in the process of the test, with a job that is never started.
"
Class {
	#name : 'PhAOperationTestCase',
	#superclass : 'TestCase',
	#category : 'PharoAgent-Bridge-Tests',
	#package : 'PharoAgent-Bridge-Tests'
}

{ #category : 'testing' }
PhAOperationTestCase class >> isAbstract [

	^ self == PhAOperationTestCase
]

{ #category : 'running' }
PhAOperationTestCase >> newJob [

	^ PhAJob for: { (#id -> 0). (#op -> 'describe'). (#timeout -> 10000) } asDictionary in: nil
]

{ #category : 'running' }
PhAOperationTestCase >> run: anOperationClass with: someAssociations [

	^ (anOperationClass job: self newJob arguments: someAssociations asDictionary) run
]

{ #category : 'running' }
PhAOperationTestCase >> specimen: aSelector [

	^ { (#kind -> 'method'). (#className -> 'PhASpecimen'). (#side -> 'instance'). (#selector -> aSelector asString) } asDictionary
]
