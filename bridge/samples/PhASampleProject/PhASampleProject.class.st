"
I am what BaselineOfPhASampleProject loads. The self-test looks for me afterwards.
"
Class {
	#name : 'PhASampleProject',
	#superclass : 'Object',
	#category : 'PhASampleProject',
	#package : 'PhASampleProject'
}
