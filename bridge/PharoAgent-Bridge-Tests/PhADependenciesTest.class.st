"
I hold the dependencies of a package to those that Pharo's dependency analyser finds.
"
Class {
	#name : 'PhADependenciesTest',
	#superclass : 'TestCase',
	#category : 'PharoAgent-Bridge-Tests-Search',
	#package : 'PharoAgent-Bridge-Tests',
	#tag : 'Search'
}

{ #category : 'tests' }
PhADependenciesTest >> testAgreesWithPharo [

	| name graph package links |
	name := 'Collections-Unordered'.
	links := (PhAListDependencies job: nil arguments: { (#names -> { name }). (#incoming -> false) } asDictionary) run.
	graph := (PhAPlatform classNamed: #DAPackageRelationGraph) onPackagesNamed: { name }.
	package := graph packages anyOne.
	graph addInheritanceDependencies: package; addExtensionDependencies: package; addReferenceDependencies: package; addPoolDictionaryDependencies: package; addTraitDependencies: package.
	self
		assert: (links collect: [ :each | (each at: #to) asString ] as: Set)
		equals: ((package dependencies collect: [ :each | each target packageName asString ] as: Set) copyWithout: name)
]
