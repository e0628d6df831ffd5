"
I am the baseline that the self-test gives its throwaway project.
"
Class {
	#name : 'BaselineOfPhASampleProject',
	#superclass : 'BaselineOf',
	#category : 'BaselineOfPhASampleProject',
	#package : 'BaselineOfPhASampleProject'
}

{ #category : 'baselines' }
BaselineOfPhASampleProject >> baseline: spec [

	<baseline>
	spec for: #common do: [ spec package: 'PhASampleProject' ]
]
