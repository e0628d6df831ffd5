"
I find out which of some methods are called while a block runs. Tests, test resources, manifests and abstract methods do not count.
Pharo's coverage collector recompiles each method with links, before and after. I put a probe in the method's place instead, which announces nothing and leaves the very same method behind.
"
Class {
	#name : 'PhACoverage',
	#superclass : 'Object',
	#instVars : [
		'probes'
	],
	#category : 'PharoAgent-Bridge-Testing',
	#package : 'PharoAgent-Bridge',
	#tag : 'Testing'
}

{ #category : 'instance creation' }
PhACoverage class >> of: someReferences [

	^ self new setMethods: (someReferences flatCollect: [ :each | PhADefinitions methodsAt: each ]) asIdentitySet asArray
]

{ #category : 'private' }
PhACoverage >> copiesOf: aMethod in: aBehavior [
	"The users of a trait run copies of its methods."

	aBehavior isTrait ifFalse: [ ^ #(  ) ].
	^ aBehavior traitUsers asArray flatCollect: [ :user |
		  (user methods asArray select: [ :each | each isFromTrait and: [ each originMethod == aMethod ] ]) , (self copiesOf: aMethod in: user) ]
]

{ #category : 'private' }
PhACoverage >> counts: aMethod [

	| class |
	class := aMethod methodClass instanceSide.
	^ aMethod isAbstract not and: [
		  (class isTrait and: [ aMethod selector isTestSelector ]) not and: [
			  #( #TestAsserter #TestResource #PackageManifest ) noneSatisfy: [ :name | class allSuperclasses anySatisfy: [ :each | each name = name ] ] ] ]
]

{ #category : 'running' }
PhACoverage >> during: aBlock [

	^ [
	  probes do: [ :each | each install ].
	  aBlock value ] ensure: [ self uninstall ]
]

{ #category : 'private' }
PhACoverage >> probesFor: aMethod [

	| installed |
	installed := { aMethod } , (self copiesOf: aMethod in: aMethod methodClass).
	^ installed asIdentitySet asArray collect: [ :each | PhACoverageProbe on: each for: aMethod ]
]

{ #category : 'accessing' }
PhACoverage >> report [

	| called |
	called := IdentityDictionary new.
	probes do: [ :each | called at: each original put: (each isCalled or: [ called at: each original ifAbsent: [ false ] ]) ].
	^ called associations collect: [ :each | (PhADefinitions entryFor: each key) at: #isCalled put: each value; yourself ]
]

{ #category : 'initialization' }
PhACoverage >> setMethods: someMethods [

	probes := (someMethods select: [ :each | self counts: each ]) flatCollect: [ :each | self probesFor: each ]
]

{ #category : 'running' }
PhACoverage >> uninstall [

	probes do: [ :each | each uninstall ]
]
