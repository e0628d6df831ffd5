"
I am some quantity of one product in a cart.
"
Class {
	#name : 'CartLine',
	#superclass : 'Object',
	#traits : 'TPriced',
	#classTraits : 'TPriced classTrait',
	#instVars : [
		'product',
		'quantity'
	],
	#category : 'Shop-Core',
	#package : 'Shop-Core'
}

{ #category : 'instance creation' }
CartLine class >> for: aProduct [

	^ self new setProduct: aProduct
]

{ #category : 'accessing' }
CartLine >> increaseBy: aNumber [

	quantity := quantity + aNumber
]

{ #category : 'pricing' }
CartLine >> price [

	^ product price * quantity
]

{ #category : 'accessing' }
CartLine >> product [

	^ product
]

{ #category : 'accessing' }
CartLine >> quantity [

	^ quantity
]

{ #category : 'initialization' }
CartLine >> setProduct: aProduct [

	product := aProduct.
	quantity := 0
]
