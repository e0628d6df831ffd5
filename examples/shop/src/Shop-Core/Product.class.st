"
I am something on sale. My price is in cents.
"
Class {
	#name : 'Product',
	#superclass : 'Object',
	#traits : 'TPriced',
	#classTraits : 'TPriced classTrait',
	#instVars : [
		'name',
		'price'
	],
	#category : 'Shop-Core',
	#package : 'Shop-Core'
}

{ #category : 'instance creation' }
Product class >> named: aString price: cents [

	^ self new setName: aString price: cents
]

{ #category : 'accessing' }
Product >> name [

	^ name
]

{ #category : 'accessing' }
Product >> price [

	^ price
]

{ #category : 'initialization' }
Product >> setName: aString price: cents [

	name := aString.
	price := cents
]
