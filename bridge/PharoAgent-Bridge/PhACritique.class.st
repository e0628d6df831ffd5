"
I answer Pharo's critiques of some packages, classes or methods. With `deep`, a package or class includes what it holds.

A method that comes with its source is judged as that source, and is not installed. That shows what was already wrong before an edit.
"
Class {
	#name : 'PhACritique',
	#superclass : 'PhAOperation',
	#category : 'PharoAgent-Bridge-Operations',
	#package : 'PharoAgent-Bridge',
	#tag : 'Operations'
}

{ #category : 'testing' }
PhACritique class >> isAvailable [

	^ CompiledMethod canUnderstand: #critiques
]

{ #category : 'accessing' }
PhACritique class >> operationName [

	^ 'critiques'
]

{ #category : 'running' }
PhACritique >> compileAside: aDefinition [

	| compiler |
	compiler := PhAInstaller compilerFor: aDefinition in: ((PhADefinitions ownerOf: aDefinition) ifNil: [ ^ #(  ) ]).
	(compiler parse allNotices anySatisfy: [ :each | each isError and: [ each isUndeclaredNotice not ] ]) ifTrue: [ ^ #(  ) ].
	^ { (PhAPlatform compile: compiler) }
]

{ #category : 'running' }
PhACritique >> critiquesOf: anEntity [

	(anEntity isCompiledMethod and: [ anEntity sourceCode isNil ]) ifTrue: [ ^ #(  ) ].
	^ (anEntity critiques asArray select: [ :each | each isCritique ]) collect: [ :each | self describe: each of: anEntity ]
]

{ #category : 'running' }
PhACritique >> describe: aCritique of: anEntity [

	^ {
		  (#subject -> (PhADefinitions referenceTo: anEntity)).
		  (#rule -> aCritique rule class name).
		  (#severity -> aCritique rule severity).
		  (#title -> (PhAText limit: aCritique title to: 200)).
		  (#position -> (aCritique sourceAnchor providesInterval ifTrue: [ aCritique sourceAnchor interval first ])) } asDictionary
]

{ #category : 'running' }
PhACritique >> entitiesAt: aReference [

	| entity |
	(aReference includesKey: #source) ifTrue: [ ^ self compileAside: aReference ].
	entity := (PhADefinitions entityAt: aReference) ifNil: [ ^ #(  ) ].
	((self at: #deep) not or: [ entity isCompiledMethod ]) ifTrue: [ ^ { entity } ].
	entity isBehavior ifTrue: [ ^ { entity } , (PhADefinitions localMethodsOf: entity) ].
	^ (PhAPlatform classesIn: entity) , (PhADefinitions methodsIn: entity)
]

{ #category : 'running' }
PhACritique >> run [

	| entities |
	entities := (self at: #references) flatCollect: [ :each | self entitiesAt: each ].
	^ (entities withIndexCollect: [ :entity :index |
		   job beginStep: 'Running critiques'.
		   job done: index of: entities size.
		   self critiquesOf: entity ]) flatCollect: [ :each | each ]
]
