"
I am the baseline of the library that the self-test loads from a folder.
"
Class {
	#name : 'BaselineOfPhASampleLibrary',
	#superclass : 'BaselineOf',
	#category : 'BaselineOfPhASampleLibrary',
	#package : 'BaselineOfPhASampleLibrary'
}

{ #category : 'baselines' }
BaselineOfPhASampleLibrary >> baseline: spec [

	<baseline>
	spec for: #common do: [ spec package: 'PhASampleLibrary' ]
]
