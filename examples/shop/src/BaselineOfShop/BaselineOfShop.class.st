"
I load the shop and its tests.
"
Class {
	#name : 'BaselineOfShop',
	#superclass : 'BaselineOf',
	#category : 'BaselineOfShop',
	#package : 'BaselineOfShop'
}

{ #category : 'baselines' }
BaselineOfShop >> baseline: spec [

	<baseline>
	spec for: #common do: [
		spec
			package: 'Shop-Core';
			package: 'Shop-Reports' with: [ spec requires: #( 'Shop-Core' ) ];
			package: 'Shop-Tests' with: [ spec requires: #( 'Shop-Reports' ) ] ]
]
