"
I tell from a stack whether Pharo is halfway through changing its code. I go by the receivers and the first word of the selectors, since the whole selectors differ between versions.

Parsing and generating a method do not count: they touch nothing that is shared.
"
Class {
	#name : 'PhACodeChange',
	#superclass : 'Object',
	#category : 'PharoAgent-Bridge-Core',
	#package : 'PharoAgent-Bridge',
	#tag : 'Core'
}

{ #category : 'private' }
PhACodeChange class >> holders [
	"The classes of the objects that keep code, or that tell of its changes."

	^ { Behavior. Object codeChangeAnnouncer class. PhAPlatform sources class. Object classInstaller. PhAPlatform methodInstaller. Package. PackageTag. PackageOrganizer }
]

{ #category : 'private' }
PhACodeChange class >> isChange: aContext to: someHolders [

	| class |
	class := PhAText classOf: aContext receiver.
	(someHolders anySatisfy: [ :each | class includesBehavior: each ]) ifFalse: [ ^ false ].
	(self verbs anySatisfy: [ :each | aContext selector beginsWith: each ]) ifFalse: [ ^ false ].
	"A class's own methods, such as Catalog class>>addAll:, may take any time."
	^ class isMeta not or: [ Class canUnderstand: aContext selector ]
]

{ #category : 'finding' }
PhACodeChange class >> outermostIn: aContext [
	"The frame that began the change under way, or nil. A change is never deep, so the rest of a runaway stack is not read."

	| holders |
	holders := self holders.
	^ (aContext stackOfSize: 1000) reversed detect: [ :each | self isChange: each to: holders ] ifNone: [ nil ]
]

{ #category : 'private' }
PhACodeChange class >> verbs [

	^ #( 'add' 'classify' 'comment:' 'ensure' 'import' 'make' 'move' 'prevent' 'recompile:' 'remove' 'rename' 'suspend' 'write' )
]
