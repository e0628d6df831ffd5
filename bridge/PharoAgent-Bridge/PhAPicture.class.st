"
I draw a form, a morph or a Spec presenter as a PNG, without opening anything. A large one is scaled down, and of a huge morph only the top left corner is drawn.
"
Class {
	#name : 'PhAPicture',
	#superclass : 'Object',
	#instVars : [
		'form',
		'extent'
	],
	#category : 'PharoAgent-Bridge-Debugging',
	#package : 'PharoAgent-Bridge',
	#tag : 'Debugging'
}

{ #category : 'testing' }
PhAPicture class >> canDraw: anObject [

	^ (PhAPlatform has: #PNGReadWriter) and: [ #( #Form #Morph #SpAbstractPresenter ) anySatisfy: [ :each | self is: anObject a: each ] ]
]

{ #category : 'private' }
PhAPicture class >> is: anObject a: aClassName [

	^ (PhAText classOf: anObject) includesBehavior: ((PhAPlatform classNamed: aClassName) ifNil: [ ^ false ])
]

{ #category : 'accessing' }
PhAPicture class >> longestSide [

	^ 1400
]

{ #category : 'instance creation' }
PhAPicture class >> of: anObject [

	^ self new setObject: anObject
]

{ #category : 'describing' }
PhAPicture >> describe [

	| png |
	png := ByteArray streamContents: [ :stream | (PhAPlatform classNamed: #PNGReadWriter) putForm: form onStream: stream ].
	^ {
		  (#png -> png base64Encoded).
		  (#width -> extent x).
		  (#height -> extent y).
		  (#isScaled -> (form extent ~= extent)) } asDictionary
]

{ #category : 'private' }
PhAPicture >> formOf: anObject [

	| morph bounds |
	(self class is: anObject a: #Form) ifTrue: [ ^ anObject ].
	morph := (self class is: anObject a: #Morph) ifTrue: [ anObject ] ifFalse: [ self morphOf: anObject ].
	bounds := morph fullBounds.
	^ morph imageForm: 32 backgroundColor: morph theme backgroundColor forRectangle: (bounds origin extent: (bounds extent min: 4096 @ 4096))
]

{ #category : 'private' }
PhAPicture >> morphOf: aPresenter [

	aPresenter adapter ifNotNil: [ :adapter | adapter widget ifNotNil: [ :widget | ^ widget ] ].
	aPresenter build.
	^ aPresenter adapter widget
		  extent: 600 @ 400;
		  yourself
]

{ #category : 'initialization' }
PhAPicture >> setObject: anObject [

	form := self formOf: anObject.
	extent := form extent.
	extent min < 1 ifTrue: [ PhARefusal signal: 'It has no width or no height, so there is nothing to draw. Pass raw for its variables.' ].
	form := form asFormOfDepth: 32.
	extent max > self class longestSide ifTrue: [ form := self shrunk ]
]

{ #category : 'private' }
PhAPicture >> shrunk [

	| scale |
	scale := self class longestSide / extent max.
	^ form magnifyBy: (scale asPoint max: 1 / extent) smoothing: 2
]
