"
I am someone who buys.
"
Class {
	#name : 'Customer',
	#superclass : 'Object',
	#instVars : [
		'name'
	],
	#category : 'Shop-Core',
	#package : 'Shop-Core'
}

{ #category : 'instance creation' }
Customer class >> named: aString [

	^ self new name: aString; yourself
]

{ #category : 'accessing' }
Customer >> name [

	^ name
]

{ #category : 'accessing' }
Customer >> name: aString [

	name := aString
]
