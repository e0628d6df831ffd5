"
I collect which definitions some announcements touched, and what each was before. What each is now is read from the image only when the changes are taken, so many steps on one definition make one change.
"
Class {
	#name : 'PhATouches',
	#superclass : 'Object',
	#instVars : [
		'touches',
		'count'
	],
	#category : 'PharoAgent-Bridge-Code',
	#package : 'PharoAgent-Bridge',
	#tag : 'Code'
}

{ #category : 'accessing' }
PhATouches class >> handlers [

	^ {
		  (#MethodAdded -> #methodAdded:).
		  (#MethodModified -> #methodModified:).
		  (#MethodRecategorized -> #methodRecategorized:).
		  (#MethodRepackaged -> #methodRepackaged:).
		  (#MethodRemoved -> #methodRemoved:).
		  (#ClassAdded -> #classAdded:).
		  (#ClassModifiedClassDefinition -> #classModified:).
		  (#ClassModificationApplied -> #classTouched:).
		  (#ClassCommented -> #classCommented:).
		  (#ClassRepackaged -> #classRepackaged:).
		  (#ClassRenamed -> #classRenamed:).
		  (#ClassRemoved -> #classRemoved:).
		  (#PackageAdded -> #packageAdded:).
		  (#PackageRemoved -> #packageRemoved:).
		  (#PackageRenamed -> #packageRenamed:).
		  (#PackageTagRenamed -> #tagRenamed:) }
]

{ #category : 'classes' }
PhATouches >> class: aClass lostName: aName [

	(self touchClassNamed: aName) was: [ (PhADefinitions ofClass: aClass) at: #name put: aName; yourself ].
	(PhADefinitions localMethodsOf: aClass) do: [ :each |
		| definition |
		definition := (PhADefinitions ofMethod: each) at: #className put: aName; yourself.
		(self touch: definition) was: [ definition ] ]
]

{ #category : 'classes' }
PhATouches >> classAdded: anAnnouncement [

	(self classTouched: anAnnouncement) was: [ nil ].
	(PhADefinitions localMethodsOf: anAnnouncement classAffected) do: [ :each | (self touchMethod: each) was: [ nil ] ]
]

{ #category : 'classes' }
PhATouches >> classCommented: anAnnouncement [

	(self classTouched: anAnnouncement) had: #comment value: [ PhAText outward: (anAnnouncement oldComment ifNil: [ '' ]) ]
]

{ #category : 'classes' }
PhATouches >> classModified: anAnnouncement [

	(self classTouched: anAnnouncement) was: [ PhADefinitions ofClass: anAnnouncement oldClassDefinition instanceSide ]
]

{ #category : 'classes' }
PhATouches >> classRemoved: anAnnouncement [

	self class: anAnnouncement classAffected lostName: anAnnouncement classAffected originalName
]

{ #category : 'classes' }
PhATouches >> classRenamed: anAnnouncement [

	| class |
	class := anAnnouncement classAffected.
	self class: class lostName: anAnnouncement oldName.
	self classAdded: anAnnouncement.
	class subclasses do: [ :each | (self touchClassNamed: each name) had: #superclass value: [ anAnnouncement oldName ] ].
	class isTrait ifTrue: [ class traitUsers do: [ :each | self touchClassNamed: each instanceSide name ] ]
]

{ #category : 'classes' }
PhATouches >> classRepackaged: anAnnouncement [

	| old |
	old := anAnnouncement oldTag.
	(self classTouched: anAnnouncement)
		had: #package value: [ old package name ];
		had: #tag value: [ old isRoot ifTrue: [ '' ] ifFalse: [ old name ] ].
	(PhADefinitions localMethodsOf: anAnnouncement classAffected) do: [ :each |
		each isExtension ifFalse: [ (self touchMethod: each) had: #package value: [ old package name ] ] ]
]

{ #category : 'classes' }
PhATouches >> classTouched: anAnnouncement [

	^ self touchClassNamed: anAnnouncement classAffected instanceSide originalName
]

{ #category : 'testing' }
PhATouches >> concernsAnyOf: someClassNames [

	^ touches values anySatisfy: [ :each | someClassNames includes: each className ]
]

{ #category : 'accessing' }
PhATouches >> count [

	^ count
]

{ #category : 'initialization' }
PhATouches >> initialize [

	super initialize.
	touches := OrderedDictionary new.
	count := 0
]

{ #category : 'testing' }
PhATouches >> isEmpty [

	^ touches isEmpty
]

{ #category : 'packages' }
PhATouches >> lostPackageNamed: aName [

	(self touchPackageNamed: aName) was: [ PhADefinitions ofPackageNamed: aName ]
]

{ #category : 'methods' }
PhATouches >> methodAdded: anAnnouncement [

	(self touchMethod: anAnnouncement method) was: [ nil ]
]

{ #category : 'methods' }
PhATouches >> methodModified: anAnnouncement [

	(self touchMethod: anAnnouncement newMethod)
		had: #source value: [ PhAText outward: anAnnouncement oldMethod sourceCode ]
]

{ #category : 'methods' }
PhATouches >> methodRecategorized: anAnnouncement [

	anAnnouncement oldProtocol ifNotNil: [ :protocol |
		(self touchMethod: anAnnouncement method) had: #protocol value: [ protocol name ] ]
]

{ #category : 'methods' }
PhATouches >> methodRemoved: anAnnouncement [

	(self touchMethod: anAnnouncement method) was: [ PhADefinitions ofMethod: anAnnouncement method ]
]

{ #category : 'methods' }
PhATouches >> methodRepackaged: anAnnouncement [

	(self touchMethod: anAnnouncement method) had: #package value: [ anAnnouncement oldPackage name ]
]

{ #category : 'packages' }
PhATouches >> packageAdded: anAnnouncement [

	(self touchPackageNamed: anAnnouncement package name) was: [ nil ]
]

{ #category : 'packages' }
PhATouches >> packageRemoved: anAnnouncement [

	self lostPackageNamed: anAnnouncement package name
]

{ #category : 'packages' }
PhATouches >> packageRenamed: anAnnouncement [

	| package |
	package := anAnnouncement package.
	self lostPackageNamed: anAnnouncement oldName.
	self packageAdded: anAnnouncement.
	(PhAPlatform classesIn: package) do: [ :each | (self touchClassNamed: each name) had: #package value: [ anAnnouncement oldName ] ].
	(PhADefinitions methodsIn: package) do: [ :each | (self touchMethod: each) had: #package value: [ anAnnouncement oldName ] ]
]

{ #category : 'recording' }
PhATouches >> record: anAnnouncement [

	count := count + 1.
	self class handlers
		detect: [ :each | each key = anAnnouncement class name ]
		ifFound: [ :each | self perform: each value with: anAnnouncement ]
]

{ #category : 'packages' }
PhATouches >> tagRenamed: anAnnouncement [

	anAnnouncement tag classes do: [ :each | (self touchClassNamed: each name) had: #tag value: [ anAnnouncement oldName ] ]
]

{ #category : 'accessing' }
PhATouches >> takeChanges [

	| taken |
	touches ifEmpty: [ ^ #(  ) ].
	taken := touches.
	touches := OrderedDictionary new.
	^ taken values collect: [ :each | each asChange ]
]

{ #category : 'recording' }
PhATouches >> touch: aReference [

	| touch |
	touch := touches at: (PhATouch keyFor: aReference) ifAbsentPut: [ PhATouch of: aReference ].
	touch noteCause.
	^ touch
]

{ #category : 'recording' }
PhATouches >> touchClassNamed: aName [

	^ self touch: (PhADefinitions referenceToClassNamed: aName)
]

{ #category : 'recording' }
PhATouches >> touchMethod: aMethod [
	"Answers a touch that goes nowhere for a method that only came with a trait."

	| reference |
	reference := PhADefinitions referenceTo: aMethod.
	^ aMethod isFromTrait ifTrue: [ PhATouch of: reference ] ifFalse: [ self touch: reference ]
]

{ #category : 'recording' }
PhATouches >> touchPackageNamed: aName [

	^ self touch: (PhADefinitions ofPackageNamed: aName)
]
