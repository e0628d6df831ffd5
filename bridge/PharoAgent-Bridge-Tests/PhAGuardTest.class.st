"
I test what guarded code may not do.
"
Class {
	#name : 'PhAGuardTest',
	#superclass : 'PhAOperationTestCase',
	#category : 'PharoAgent-Bridge-Tests-Calls',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Calls'
}

{ #category : 'tests' }
PhAGuardTest >> testANoteClaimsNoRewrite [

	| guard |
	guard := PhAGuard for: nil.
	#( 'Automatic deprecation code rewrite: ' 'Automatic deprecation caller rewrite: ' 'Automatic backward compatible senders rewrite: ' '' )
		do: [ :each | self assert: (guard withoutClaimOfRewrite: each , 'Use at:put: instead') equals: 'Use at:put: instead' ]
]

{ #category : 'tests' }
PhAGuardTest >> testDialogIsAFailure [

	| result |
	result := (PhAGuard for: self newJob) run: [ self confirm: 'Sure?' ] ifFailed: [ :exception | exception messageText ].
	self assert: result equals: 'Sure?'
]

{ #category : 'tests' }
PhAGuardTest >> testHandledErrorIsNoFailure [

	| result |
	result := (PhAGuard for: self newJob) run: [ [ 1 / 0 ] on: ZeroDivide do: [ :error | 7 ] ] ifFailed: [ :exception | 0 ].
	self assert: result equals: 7
]
