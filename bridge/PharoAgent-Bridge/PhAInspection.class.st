"
I am the parts of one object, a page at a time: a collection's elements, or else its variables. The raw view reads those without sending the object any message, so it works on a proxy or a broken collection.
"
Class {
	#name : 'PhAInspection',
	#superclass : 'Object',
	#instVars : [
		'object',
		'class',
		'isRaw'
	],
	#category : 'PharoAgent-Bridge-Debugging',
	#package : 'PharoAgent-Bridge',
	#tag : 'Debugging'
}

{ #category : 'instance creation' }
PhAInspection class >> of: anObject raw: aBoolean [

	^ self new setObject: anObject raw: aBoolean
]

{ #category : 'private' }
PhAInspection >> cannotEnumerate [

	^ [
	  object do: [ :each | ^ object size isInteger not ].
	  object size isInteger not ]
		  on: Error
		  do: [ :error | true ]
]

{ #category : 'private' }
PhAInspection >> enumerateFrom: first to: last labelledBy: aPrinter [

	| parts index visit |
	parts := OrderedCollection new.
	index := 0.
	visit := [ :label :part |
	         index := index + 1.
	         index >= first ifTrue: [ parts add: label value -> part ].
	         index = last ifTrue: [ ^ parts asArray ] ].
	object isDictionary
		ifTrue: [ object keysAndValuesDo: [ :key :each | visit value: [ aPrinter print: key upTo: 60 ] value: each ] ]
		ifFalse: [ object do: [ :each | visit value: [ index printString ] value: each ] ].
	^ parts asArray
]

{ #category : 'accessing' }
PhAInspection >> from: first to: last labelledBy: aPrinter [
	"Associations of a label and a part."

	first > last ifTrue: [ ^ #(  ) ].
	isRaw ifTrue: [ ^ self rawFrom: first to: last ].
	(object isSequenceable and: [ object isDictionary not ]) ifTrue: [ ^ (first to: last) collect: [ :index | index printString -> (object at: index) ] ].
	^ self enumerateFrom: first to: last labelledBy: aPrinter
]

{ #category : 'private' }
PhAInspection >> indexedSize [

	^ (class isVariable and: [ (class includesBehavior: CompiledCode) not ]) ifTrue: [ MirrorPrimitives indexableSizeOf: object ] ifFalse: [ 0 ]
]

{ #category : 'testing' }
PhAInspection >> isText [

	^ isRaw not and: [ object isString ]
]

{ #category : 'private' }
PhAInspection >> rawFrom: first to: last [

	| slots |
	slots := self slots.
	^ (first to: last) collect: [ :index |
		  slots at: index ifAbsent: [ (index - slots size) printString -> (MirrorPrimitives indexableFieldOf: object at: index - slots size) ] ]
]

{ #category : 'initialization' }
PhAInspection >> setObject: anObject raw: aBoolean [

	object := anObject.
	class := PhAText classOf: anObject.
	isRaw := aBoolean or: [ (class includesBehavior: Collection) not or: [ self cannotEnumerate ] ]
]

{ #category : 'accessing' }
PhAInspection >> size [

	^ isRaw ifTrue: [ class allSlots size + self indexedSize ] ifFalse: [ object size ]
]

{ #category : 'accessing' }
PhAInspection >> slots [

	^ class allSlots asArray collect: [ :each | each name -> (each read: object) ]
]

{ #category : 'accessing' }
PhAInspection >> unit [
	"What my size counts."

	isRaw ifTrue: [ ^ #variable ].
	^ self isText ifTrue: [ #character ] ifFalse: [ #element ]
]
