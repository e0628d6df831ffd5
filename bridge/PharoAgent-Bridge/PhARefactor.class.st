"
I run one of the refactorings that Pharo's engine does whole. Each `recipe` is one of my methods, which answers the refactoring ready to run.
"
Class {
	#name : 'PhARefactor',
	#superclass : 'PhARefactoringOperation',
	#category : 'PharoAgent-Bridge-Refactoring',
	#package : 'PharoAgent-Bridge',
	#tag : 'Refactoring'
}

{ #category : 'accessing' }
PhARefactor class >> operationName [

	^ 'refactor'
]

{ #category : 'recipes' }
PhARefactor >> accessors [

	^ (self engine: #CreateAccessorsForVariable) model: self model variable: self variable class: self owner classVariable: self isClassVariable
]

{ #category : 'questions' }
PhARefactor >> answerInliningIn: aRefactoring [

	aRefactoring setOption: #shouldNotCreateExtraBindings toUse: [ :refactoring :code | false ].
	aRefactoring setOption: #inlineExpression toUse: [ :refactoring :code | false ].
	^ aRefactoring
]

{ #category : 'questions' }
PhARefactor >> answerNamingIn: aRefactoring [

	aRefactoring setOption: #methodName toUse: [ :name | self nameMethod: name ].
	aRefactoring setOption: #alreadyDefined toUse: [ :refactoring :class :selector |
		(PhAPlatform refactoringClass: #RBRefactoringWarning) signal: selector printString , ' is already defined in the hierarchy of ' , class name.
		true ].
	^ aRefactoring
]

{ #category : 'recipes' }
PhARefactor >> deprecateClass [

	self refuseTrait.
	^ (self engine: #DeprecateClass) model: (self modelWith: (PhAPlatform classNamed: self to)) deprecate: self owner in: self to
]

{ #category : 'recipes' }
PhARefactor >> deprecateMethod [

	^ (self engine: #DeprecateMethod) model: self model deprecateMethod: self selector in: self owner using: self to
]

{ #category : 'recipes' }
PhARefactor >> extractMethod [

	| refactoring |
	refactoring := self extractingEngine model: self model extract: self interval from: self selector in: self owner.
	refactoring setOption: #extractAssignment toUse: [ :it :name | true ].
	^ self answerNamingIn: refactoring
]

{ #category : 'recipes' }
PhARefactor >> extractTemporary [

	self refuseShadowing.
	^ (self engine: #ExtractToTemporary) model: self model extract: self interval to: self to asString from: self selector in: self owner
]

{ #category : 'accessing' }
PhARefactor >> extractingEngine [
	"Left alone, it sends any method that has the same code, whatever that means in subclasses, and makes no new one."

	^ (self engine: #ExtractMethod) newAnonymousSubclass
		  compile: 'existingSelector ^ nil';
		  yourself
]

{ #category : 'recipes' }
PhARefactor >> inlineAllSends [

	^ self answerInliningIn: ((self engine: #InlineAllSenders) model: self model sendersOf: self selector in: self owner)
]

{ #category : 'recipes' }
PhARefactor >> inlineSend [

	(self at: #sentToSelf) ifNotNil: [ :sent | self warnOfDeepOverridesOf: sent asSymbol ].
	^ self answerInliningIn: ((self engine: #InlineMethod) model: self model inline: self interval inMethod: self selector forClass: self owner)
]

{ #category : 'recipes' }
PhARefactor >> inlineTemporary [

	^ (self engine: #InlineTemporary) model: self model inline: self interval from: self selector in: self owner
]

{ #category : 'accessing' }
PhARefactor >> interval [

	^ (self at: #start) to: (self at: #stop)
]

{ #category : 'accessing' }
PhARefactor >> isClassVariable [

	^ self owner instanceSide classVarNames includes: self variable asSymbol
]

{ #category : 'recipes' }
PhARefactor >> moveToVariable [

	| refactoring |
	refactoring := (self engine: #MoveMethod) model: self model selector: self selector class: self owner variable: self variable.
	refactoring setOption: #variableTypes toUse: [ :it :all :likely | { it model classFor: self destination } ].
	refactoring setOption: #selfArgumentName toUse: [ :it | self selfArgumentName ].
	(refactoring respondsTo: #selfArgumentName:) ifTrue: [ refactoring selfArgumentName: self selfArgumentName ].
	^ self answerNamingIn: refactoring
]

{ #category : 'questions' }
PhARefactor >> nameMethod: aMethodName [

	self to numArgs = aMethodName arguments size ifFalse: [
		self refuse: ('The new method takes {1} ({2}), so its selector needs that many keywords{3}' format: {
					 (aMethodName arguments size = 1 ifTrue: [ '1 argument' ] ifFalse: [ aMethodName arguments size printString , ' arguments' ]).
					 ((', ' join: aMethodName arguments) ifEmpty: [ 'none' ]).
					 ((self at: #destination) ifNil: [ '' ] ifNotNil: [ '. Give to as ' , self destination name , '>>selector' ]) }) ].
	^ aMethodName selector: self to; yourself
]

{ #category : 'private' }
PhARefactor >> prepare: aRecipe [
	"An engine may keep its name in another Pharo, and be made in another way."

	^ [ self perform: aRecipe ] on: MessageNotUnderstood do: [ :error |
		  (error receiver isBehavior and: [ error message selector beginsWith: 'model:' ])
			  ifTrue: [ self refuse: 'This Pharo''s ' , error receiver name , ' is not one that pharo-agent can run. Make the change with edit' ]
			  ifFalse: [ error pass ] ]
]

{ #category : 'recipes' }
PhARefactor >> pullUpMethod [

	| copiesDown |
	self requireSuperclass.
	copiesDown := (self engine: #PullUpMethod) canUnderstand: #copyDownMethods.
	copiesDown ifFalse: [ self warnOfDisinherited ].
	warnings addAll: ((PhAPullUpCheck of: self method) copiesDown: copiesDown) warnings.
	^ (self engine: #PullUpMethod) model: self model pullUp: { self selector } from: self owner
]

{ #category : 'recipes' }
PhARefactor >> pullUpVariable [

	self requireSuperclass.
	^ (self variableEngine: 'PullUp') model: self model variable: self variable class: self owner superclass
]

{ #category : 'recipes' }
PhARefactor >> pushDownMethod [
	"Left to choose, Pharo 14 replaces the subclasses' own methods."

	| heirs |
	self requireSubclass.
	warnings addAll: (PhAPushDownCheck of: self method) warnings.
	heirs := self owner subclasses asArray reject: [ :each | each includesSelector: self selector ].
	^ (self engine: #PushDownMethod) model: self model pushDown: { self selector } from: self owner in: heirs
]

{ #category : 'recipes' }
PhARefactor >> pushDownVariable [

	self requireSubclass.
	^ (self variableEngine: 'PushDown') model: self model variable: self variable class: self owner
]

{ #category : 'preconditions' }
PhARefactor >> refuseShadowing [
	"Pharo 14 only warns, though the temporary would take over the method's uses of that variable."

	(self owner allInstVarNames , self owner instanceSide allClassVarNames asArray includes: self to) ifTrue: [
		self refuse: self owner name , ' has a variable ' , self to , ' already. Choose another name' ]
]

{ #category : 'preconditions' }
PhARefactor >> refuseTrait [

	self owner instanceSide isTrait ifTrue: [
		self refuse: self owner instanceSide name , ' is a trait, and this needs a class hierarchy. To give a method to another class or trait, use move' ]
]

{ #category : 'recipes' }
PhARefactor >> removeClass [
	"The superclass takes over the subclasses, and is mostly out of scope."

	^ (self engine: #RemoveClass) model: (self modelWith: self owner superclass) classNames: { self owner name }
]

{ #category : 'recipes' }
PhARefactor >> removeMethod [

	^ (self engine: #RemoveMethods) model: self model selectors: { self selector } from: self owner
]

{ #category : 'recipes' }
PhARefactor >> removeVariable [

	^ (self engine: (self isClassVariable ifTrue: [ #RemoveSharedVariable ] ifFalse: [ #RemoveInstanceVariable ]))
		  model: self model remove: self variable asSymbol from: self owner
]

{ #category : 'recipes' }
PhARefactor >> renameClass [

	^ (self engine: #RenameClass) model: self model rename: self owner name to: self to
]

{ #category : 'recipes' }
PhARefactor >> renamePackage [

	^ (self engine: #RenamePackage) model: self model rename: (self at: #name) asSymbol to: self to
]

{ #category : 'recipes' }
PhARefactor >> renameTemporary [

	self refuseShadowing.
	^ (self engine: #RenameArgumentOrTemporary) model: self model renameTemporaryFrom: self interval to: self to asString in: self owner selector: self selector
]

{ #category : 'recipes' }
PhARefactor >> renameVariable [
	"The refactoring looks for a class-side variable on the instance side, so the plainer transformation does those."

	self owner isClassSide ifTrue: [
		^ (self engine: #RenameVariable) model: self model renameInstanceVariable: self variable to: self to asString in: self owner name ].
	^ (self engine: (self isClassVariable ifTrue: [ #RenameSharedVariable ] ifFalse: [ #RenameInstanceVariable ]))
		  model: self model rename: self variable asSymbol to: self to in: self owner
]

{ #category : 'preconditions' }
PhARefactor >> requireSubclass [
	"The engine would just remove what has nowhere to go."

	self refuseTrait.
	self owner instanceSide subclasses ifEmpty: [
		self refuse: self owner instanceSide name , ' has no subclass to push down to. To delete something, use remove' ]
]

{ #category : 'preconditions' }
PhARefactor >> requireSuperclass [

	self refuseTrait.
	self owner instanceSide superclass ifNil: [ self refuse: self owner instanceSide name , ' has no superclass to pull up to' ]
]

{ #category : 'accessing' }
PhARefactor >> selfArgumentName [

	| name |
	name := self owner instanceSide name.
	^ (name first isVowel ifTrue: [ 'an' ] ifFalse: [ 'a' ]) , name
]

{ #category : 'running' }
PhARefactor >> steps [

	| recipe |
	recipe := (self at: #recipe) asSymbol.
	recipe = #moveToClass ifTrue: [ ^ self stepsBy: PhAMoveMethod ].
	((self class selectorsInProtocol: #recipes) includes: recipe) ifFalse: [ self error: 'There is no recipe ' , recipe ].
	(recipe = #deprecateClass and: [ PhADeprecateClass isNeeded ]) ifTrue: [ ^ self stepsBy: PhADeprecateClass ].
	^ self stepsOf: (self prepare: recipe)
]

{ #category : 'accessing' }
PhARefactor >> to [

	^ (self at: #to) asSymbol
]

{ #category : 'accessing' }
PhARefactor >> variable [

	^ self at: #variable
]

{ #category : 'accessing' }
PhARefactor >> variableEngine: anAction [

	^ self engine: anAction , (self isClassVariable ifTrue: [ 'ClassVariable' ] ifFalse: [ 'InstanceVariable' ])
]

{ #category : 'preconditions' }
PhARefactor >> warnOfDeepOverridesOf: aSelector [
	"Pharo 14 looks only at direct subclasses."

	(self owner allSubclasses select: [ :each | each superclass ~~ self owner and: [ each includesSelector: aSelector ] ]) ifNotEmpty: [ :classes |
		warnings add: 'The send may mean ' , classes first name , '>>' , aSelector , ', which inlined code would bypass.' ]
]

{ #category : 'preconditions' }
PhARefactor >> warnOfDisinherited [
	"For an engine that does not first copy the superclass's method down to those who inherit it."

	| old |
	old := (self owner superclass lookupSelector: self selector) ifNil: [ ^ self ].
	old isAbstract ifTrue: [ ^ self ].
	warnings add: ('With force, {1} and the subclasses that inherit #{2} from it get this method in place of {3}.' format: {
				 self owner superclass name.
				 self selector.
				 (old methodClass name , '>>' , self selector) })
]
