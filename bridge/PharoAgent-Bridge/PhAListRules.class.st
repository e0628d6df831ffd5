"
I answer the rules behind Pharo's critiques. They are asked through an instance, since only later versions of Pharo describe them on the class side.
"
Class {
	#name : 'PhAListRules',
	#superclass : 'PhAQuery',
	#category : 'PharoAgent-Bridge-Browsing',
	#package : 'PharoAgent-Bridge',
	#tag : 'Browsing'
}

{ #category : 'testing' }
PhAListRules class >> isAvailable [

	^ PhAPlatform has: #ReRuleManager
]

{ #category : 'accessing' }
PhAListRules class >> operationName [

	^ 'rules'
]

{ #category : 'private' }
PhAListRules >> describe: aRule [

	| title |
	title := (aRule respondsTo: #ruleName) ifTrue: [ aRule perform: #ruleName ] ifFalse: [ aRule name ].
	^ {
		  (#name -> aRule class name).
		  (#title -> (PhAText limit: title to: 200)).
		  (#group -> aRule group asString).
		  (#severity -> aRule severity).
		  (#rationale -> (PhAText limit: aRule rationale to: 3000)) } asDictionary
]

{ #category : 'running' }
PhAListRules >> run [

	^ (PhAPlatform classNamed: #ReRuleManager) visibleRuleClasses asArray collect: [ :each | self describe: each new ]
]
