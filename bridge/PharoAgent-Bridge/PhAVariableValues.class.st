"
I keep the values of variables that a class is about to lose, and put them back wherever a variable of that name exists again: after a rollback, or after a move to another class of the hierarchy.
"
Class {
	#name : 'PhAVariableValues',
	#superclass : 'Object',
	#instVars : [
		'restorers'
	],
	#category : 'PharoAgent-Bridge-Code',
	#package : 'PharoAgent-Bridge',
	#tag : 'Code'
}

{ #category : 'initialization' }
PhAVariableValues >> initialize [

	super initialize.
	restorers := OrderedCollection new
]

{ #category : 'saving' }
PhAVariableValues >> mayLoseInheritedFrom: before to: after [

	^ #( #superclass #traits ) anySatisfy: [ :key | (before at: key) ~= (after at: key) ]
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

	| lost |
	lost := [ :key | (self namesIn: (before at: key)) copyWithoutAll: (self namesIn: (after at: key)) ].
	(lost value: #classVars) do: [ :name | self saveClassVariable: name of: aClass ].
	aClass isTrait ifTrue: [ ^ self ].
	(self mayLoseInheritedFrom: before to: after)
		ifTrue: [ self saveSlots: (aClass allSlots collect: [ :each | each name ]) of: aClass ]
		ifFalse: [ self saveSlots: (lost value: #instVars) of: aClass ].
	(lost value: #classInstVars) ifNotEmpty: [ :names | self saveSlots: names in: aClass withAllSubclasses ]
]

{ #category : 'saving' }
PhAVariableValues >> saveClassVariable: aName of: aClass [

	| value className |
	value := aClass classPool at: aName.
	className := aClass name.
	restorers add: [
		((PhAPlatform classNamed: className) ifNotNil: [ :class | class bindingOf: aName ]) ifNotNil: [ :variable |
			variable read ifNil: [ variable write: value ] ] ]
]

{ #category : 'saving' }
PhAVariableValues >> saveSlot: aName in: anObject [

	| value |
	value := (anObject class slotNamed: aName) read: anObject.
	restorers add: [
		(anObject class hasSlotNamed: aName) ifTrue: [
			| slot |
			slot := anObject class slotNamed: aName.
			(slot read: anObject) ifNil: [ slot write: value to: anObject ] ] ]
]

{ #category : 'saving' }
PhAVariableValues >> saveSlots: names in: objects [

	objects do: [ :object | names do: [ :name | self saveSlot: name in: object ] ]
]

{ #category : 'saving' }
PhAVariableValues >> saveSlots: names of: aClass [

	names ifNotEmpty: [ self saveSlots: names in: aClass allSubInstances ]
]
