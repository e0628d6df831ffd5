"
I test carts and their totals.
"
Class {
	#name : 'CartTest',
	#superclass : 'TestCase',
	#instVars : [
		'cart',
		'tea'
	],
	#category : 'Shop-Tests',
	#package : 'Shop-Tests'
}

{ #category : 'running' }
CartTest >> setUp [

	super setUp.
	cart := Cart for: (Customer named: 'Guest').
	tea := Product named: 'Tea' price: 250
]

{ #category : 'tests' }
CartTest >> testDiscount [

	cart add: tea.
	self assert: (cart discount: 20) equals: 200
]

{ #category : 'tests' }
CartTest >> testEmptyCartCostsNothing [

	self assert: cart total equals: 0
]

{ #category : 'tests' }
CartTest >> testSameProductSharesALine [

	cart add: tea; add: tea.
	self assert: cart lines size equals: 1
]

{ #category : 'tests' }
CartTest >> testTotalCountsQuantities [

	cart add: tea quantity: 3.
	self assert: cart total equals: 750
]
