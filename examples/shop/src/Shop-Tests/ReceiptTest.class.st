"
I test the wording of receipts.
"
Class {
	#name : 'ReceiptTest',
	#superclass : 'TestCase',
	#category : 'Shop-Tests',
	#package : 'Shop-Tests'
}

{ #category : 'tests' }
ReceiptTest >> testTextEndsWithTheTotal [

	| cart |
	cart := Cart new.
	cart add: (Product named: 'Tea' price: 250).
	self assert: (Receipt for: cart) text lines last equals: 'Total: 2.50'
]
