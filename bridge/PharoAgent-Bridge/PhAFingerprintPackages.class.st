"
I answer a number for each package that changes when its code does. I read no source: a method or comment that changes gets a new place in the source files.
"
Class {
	#name : 'PhAFingerprintPackages',
	#superclass : 'PhAQuery',
	#instVars : [
		'hash'
	],
	#category : 'PharoAgent-Bridge-Projection',
	#package : 'PharoAgent-Bridge',
	#tag : 'Projection'
}

{ #category : 'accessing' }
PhAFingerprintPackages class >> operationName [

	^ 'fingerprints'
]

{ #category : 'running' }
PhAFingerprintPackages >> add: anInteger [

	hash := hash + anInteger hashMultiply bitAnd: 16rFFFFFFFFFFFF
]

{ #category : 'running' }
PhAFingerprintPackages >> addClass: aClass [

	self add: (self shapeOf: aClass) hash.
	{ aClass. aClass classSide } do: [ :side |
		side methodDict valuesDo: [ :each | self addMethod: each ].
		side protocols do: [ :protocol |
			protocol methodSelectors do: [ :each | self add: (protocol name hash bitXor: each hash) ] ] ]
]

{ #category : 'running' }
PhAFingerprintPackages >> addMethod: aMethod [

	self add: (aMethod sourcePointer bitXor: aMethod selector hash)
]

{ #category : 'running' }
PhAFingerprintPackages >> fingerprintOf: aPackage [
	"A sum, so that the order of classes and methods does not count."

	hash := 0.
	(PhAPlatform classesIn: aPackage) do: [ :each | self addClass: each ].
	aPackage extensionMethods do: [ :each | self addMethod: each; add: each protocolName hash ].
	^ hash
]

{ #category : 'running' }
PhAFingerprintPackages >> run [

	^ (self at: #names) collect: [ :name | (PhAPlatform packageNamed: name) ifNotNil: [ :package | self fingerprintOf: package ] ]
]

{ #category : 'running' }
PhAFingerprintPackages >> shapeOf: aClass [

	^ String streamContents: [ :stream |
		  stream
			  print: aClass; print: aClass superclass; print: aClass classLayout class;
			  print: aClass commentSourcePointer; print: aClass packageTag name;
			  nextPutAll: aClass traitCompositionString; nextPutAll: aClass class traitCompositionString.
		  aClass localSlots asArray , aClass classSide localSlots asArray do: [ :each | stream nextPutAll: each definitionString ].
		  aClass classVarNames asArray , aClass sharedPoolNames asArray do: [ :each | stream space; nextPutAll: each ] ]
]
