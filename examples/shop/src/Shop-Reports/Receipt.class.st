"
I put a cart into words.
"
Class {
	#name : 'Receipt',
	#superclass : 'Object',
	#instVars : [
		'cart'
	],
	#category : 'Shop-Reports',
	#package : 'Shop-Reports'
}

{ #category : 'instance creation' }
Receipt class >> for: aCart [

	^ self new setCart: aCart
]

{ #category : 'accessing' }
Receipt >> dearestLine [
	"Not detect:ifNone:, which would stop at the first line."

	^ cart lines detectMax: #price
]

{ #category : 'accessing' }
Receipt >> firstBulkLine [

	^ cart lines detect: [ :line | line quantity >= 10 ] ifNone: [ nil ]
]

{ #category : 'initialization' }
Receipt >> setCart: aCart [

	cart := aCart
]

{ #category : 'printing' }
Receipt >> text [

	^ String streamContents: [ :stream |
		  cart lines do: [ :line |
			  stream
				  print: line quantity;
				  nextPutAll: ' x ';
				  nextPutAll: line product name;
				  cr ].
		  stream nextPutAll: 'Total: ' , cart priceTag ]
]
