"
I answer a package's code grouped as Tonel files hold it: one group for each class that it defines or extends.

I stop after a few milliseconds and say where to go on, so that no call waits long behind me. With `only`, I answer just that class's group.
"
Class {
	#name : 'PhAProjectPackage',
	#superclass : 'PhAQuery',
	#category : 'PharoAgent-Bridge-Projection',
	#package : 'PharoAgent-Bridge',
	#tag : 'Projection'
}

{ #category : 'accessing' }
PhAProjectPackage class >> operationName [

	^ 'projectPackage'
]

{ #category : 'accessing' }
PhAProjectPackage class >> sliceMilliseconds [

	^ 25
]

{ #category : 'running' }
PhAProjectPackage >> fileFor: aClass in: aPackage [

	| methods |
	methods := (PhADefinitions localMethodsOf: aClass) select: [ :each | each package == aPackage ].
	^ {
		  (#className -> aClass name).
		  (#definition -> (aClass package == aPackage ifTrue: [ PhADefinitions ofClass: aClass ])).
		  (#methods -> (methods collect: [ :each | self rowFor: each ])) } asDictionary
]

{ #category : 'running' }
PhAProjectPackage >> ownersIn: aPackage [

	| owners |
	owners := ((PhAPlatform classesIn: aPackage) asSet addAll: aPackage extendedClasses; yourself) asArray.
	(self at: #only) ifNotNil: [ :name | ^ owners select: [ :each | each name = name ] ].
	^ owners sort: [ :a :b | a name <= b name ]
]

{ #category : 'running' }
PhAProjectPackage >> rowFor: aMethod [
	"An array, since a dictionary for each of the image's methods would double the time."

	^ {
		  (PhADefinitions sideOf: aMethod methodClass).
		  aMethod selector.
		  (PhADefinitions protocolNameOf: aMethod).
		  (PhADefinitions sourceOf: aMethod) }
]

{ #category : 'running' }
PhAProjectPackage >> run [

	| package owners index started files |
	package := (PhAPlatform packageNamed: (self at: #name)) ifNil: [ ^ Dictionary with: #files -> #(  ) ].
	owners := self ownersIn: package.
	index := (self at: #from) ifNil: [ 0 ].
	started := Time millisecondClockValue.
	files := OrderedCollection new.
	[ index < owners size and: [ (Time millisecondsSince: started) < self class sliceMilliseconds ] ] whileTrue: [
		index := index + 1.
		files add: (self fileFor: (owners at: index) in: package) ].
	^ { (#files -> files asArray). (#next -> (index < owners size ifTrue: [ index ])) } asDictionary
]
