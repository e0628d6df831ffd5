"
I hold what a customer is about to buy, one line for each product.
"
Class {
	#name : 'Cart',
	#superclass : 'Object',
	#traits : 'TPriced',
	#classTraits : 'TPriced classTrait',
	#instVars : [
		'lines',
		'customer'
	],
	#category : 'Shop-Core',
	#package : 'Shop-Core'
}

{ #category : 'instance creation' }
Cart class >> for: aCustomer [

	^ self new customer: aCustomer; yourself
]

{ #category : 'adding' }
Cart >> add: aProduct [

	self add: aProduct quantity: 1
]

{ #category : 'adding' }
Cart >> add: aProduct quantity: aNumber [

	(self lineFor: aProduct) increaseBy: aNumber
]

{ #category : 'accessing' }
Cart >> customer [

	^ customer
]

{ #category : 'accessing' }
Cart >> customer: aCustomer [

	customer := aCustomer
]

{ #category : 'initialization' }
Cart >> initialize [

	super initialize.
	lines := OrderedCollection new
]

{ #category : 'private' }
Cart >> lineFor: aProduct [

	^ lines
		  detect: [ :line | line product = aProduct ]
		  ifNone: [ lines add: (CartLine for: aProduct) ]
]

{ #category : 'accessing' }
Cart >> lines [

	^ lines
]

{ #category : 'pricing' }
Cart >> price [

	^ self total
]

{ #category : 'pricing' }
Cart >> total [

	^ lines inject: 0 into: [ :sum :line | sum + line product price ]
]
