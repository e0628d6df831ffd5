Extension { #name : 'Integer' }

{ #category : '*Shop-Core' }
Integer >> asPriceTag [

	^ self / 100 printShowingDecimalPlaces: 2
]
