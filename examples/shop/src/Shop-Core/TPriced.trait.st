"
I give discounts and a price tag to anything that answers `price`, in cents.
"
Trait {
	#name : 'TPriced',
	#category : 'Shop-Core',
	#package : 'Shop-Core'
}

{ #category : 'pricing' }
TPriced >> discount: aPercentage [

	^ self price * (100 - aPercentage) // 100
]

{ #category : 'pricing' }
TPriced >> price [

	^ self subclassResponsibility
]

{ #category : 'pricing' }
TPriced >> priceTag [

	^ self price asPriceTag
]
