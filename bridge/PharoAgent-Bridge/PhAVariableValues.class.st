"
I keep the values of variables that a class is about to lose, and put them back wherever a variable of that name exists again: after a rollback, or after a move to another class of the hierarchy. The values of a renamed variable go to its new name.
"
Class {
	#name : 'PhAVariableValues',
	#superclass : 'Object',
	#instVars : [
		'restorers',
		'newNames'
	],
	#category : 'PharoAgent-Bridge-Code',
	#package : 'PharoAgent-Bridge',
	#tag : 'Code'
}

{ #category : 'saving' }
PhAVariableValues >> carry: oldName over: newName [

	newNames at: oldName asSymbol put: newName asSymbol
]

{ #category : 'saving' }
PhAVariableValues >> classesBuiltFrom: aClassOrTrait [

	aClassOrTrait isTrait ifFalse: [ ^ { aClassOrTrait } ].
	^ (aClassOrTrait traitUsers asArray reject: [ :each | each isClassSide ]) flatCollect: [ :each | self classesBuiltFrom: each ]
]

{ #category : 'initialization' }
PhAVariableValues >> initialize [

	super initialize.
	restorers := OrderedCollection new.
	newNames := Dictionary new
]

{ #category : 'saving' }
PhAVariableValues >> mayLoseInheritedFrom: before to: after [

	^ #( #superclass #traits ) anySatisfy: [ :key | (before at: key) ~= (after at: key) ]
]

{ #category : 'saving' }
PhAVariableValues >> namesFor: aName [

	^ { aName. (newNames at: aName ifAbsent: [ aName ]) }
]

{ #category : 'saving' }
PhAVariableValues >> namesIn: declarations [

	^ declarations collect: [ :each | ((each withoutPrefix: '#') copyUpTo: Character space) asSymbol ]
]

{ #category : 'restoring' }
PhAVariableValues >> restore [

	restorers do: [ :each | each value ]
]

{ #category : 'saving' }
PhAVariableValues >> save: aClass changingFrom: before to: after [

	| lost holders |
	lost := [ :key | (self namesIn: (before at: key)) copyWithoutAll: (self namesIn: (after at: key)) ].
	(lost value: #classVars) do: [ :name | self saveClassVariable: name of: aClass ].
	holders := self classesBuiltFrom: aClass.
	holders do: [ :class |
		(self mayLoseInheritedFrom: before to: after)
			ifTrue: [ self saveSlots: (class allSlots collect: [ :each | each name ]) of: class ]
			ifFalse: [ self saveSlots: (lost value: #instVars) of: class ].
		(lost value: #classInstVars) ifNotEmpty: [ :names | self saveSlots: names in: class withAllSubclasses ] ]
]

{ #category : 'saving' }
PhAVariableValues >> saveClassVariable: aName of: aClass [

	| value |
	value := aClass classPool at: aName.
	restorers add: [
		aClass withAllSubclasses do: [ :class |
			((self namesFor: aName) collect: [ :each | class bindingOf: each ])
				detect: [ :each | each isNotNil and: [ each isClassVariable ] ]
				ifFound: [ :variable | variable read ifNil: [ variable write: value ] ] ] ]
]

{ #category : 'saving' }
PhAVariableValues >> saveSlot: aName in: anObject [

	| value |
	((PhAText classOf: anObject) hasSlotNamed: aName) ifFalse: [ ^ self ].
	value := ((PhAText classOf: anObject) slotNamed: aName) read: anObject.
	restorers add: [
		(self namesFor: aName) detect: [ :each | (PhAText classOf: anObject) hasSlotNamed: each ] ifFound: [ :name |
			| slot |
			slot := (PhAText classOf: anObject) slotNamed: name.
			(slot read: anObject) ifNil: [ self write: value to: anObject in: slot ] ] ]
]

{ #category : 'saving' }
PhAVariableValues >> saveSlots: names in: objects [

	objects do: [ :object | names do: [ :name | self saveSlot: name in: object ] ]
]

{ #category : 'saving' }
PhAVariableValues >> saveSlots: names of: aClass [

	names ifNotEmpty: [ self saveSlots: names in: aClass allSubInstances ]
]

{ #category : 'restoring' }
PhAVariableValues >> write: aValue to: anObject in: aSlot [

	((PhAText isProxy: anObject) not and: [ anObject isReadOnlyObject ]) ifFalse: [ ^ aSlot write: aValue to: anObject ].
	anObject setIsReadOnlyObject: false.
	[ aSlot write: aValue to: anObject ] ensure: [ anObject setIsReadOnlyObject: true ]
]
