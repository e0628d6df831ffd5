"
I load a baseline that is not the project's own. A conflict is never asked about: it ends the load and is answered, unless `onConflict` says to keep or to replace what is loaded.
"
Class {
	#name : 'PhALoad',
	#superclass : 'PhAOperation',
	#instVars : [
		'conflicts'
	],
	#category : 'PharoAgent-Bridge-Loading',
	#package : 'PharoAgent-Bridge',
	#tag : 'Loading'
}

{ #category : 'testing' }
PhALoad class >> isAvailable [

	^ PhAPlatform has: #Metacello
]

{ #category : 'accessing' }
PhALoad class >> operationName [

	^ 'load'
]

{ #category : 'running' }
PhALoad >> replaces: aConflict ifUndecided: aBlock [

	conflicts add: aConflict.
	^ ((self at: #onConflict) ifNil: [ ^ aBlock value ]) = 'replace'
]

{ #category : 'running' }
PhALoad >> resultSince: packageNames [

	^ {
		  (#conflicts -> conflicts asArray).
		  (#packages -> (PhAPlatform packageOrganizer packageNames asArray reject: [ :each | packageNames includes: each ])) } asDictionary
]

{ #category : 'running' }
PhALoad >> run [

	| before load |
	conflicts := OrderedCollection new.
	before := PhAPlatform packageOrganizer packageNames asSet.
	job beginStep: 'Loading BaselineOf' , (self at: #name).
	load := PhAMetacelloLoad baseline: (self at: #name) repository: (self at: #repository) groups: (self at: #groups).
	load onConflict: [ :text | self replaces: text ifUndecided: [ ^ self resultSince: before ] ].
	[ load useClones: (self at: #clones); load ] on: MCMergeOrLoadWarning do: [ :warning |
		"Monticello can only give up its whole batch, so unsaved changes are never kept in part."
		(self replaces: (PhAMetacelloLoad describeUnsaved: warning) ifUndecided: [ false ]) ifFalse: [ ^ self resultSince: before ].
		warning load ].
	^ (self resultSince: before) at: #isComplete put: true; yourself
]
