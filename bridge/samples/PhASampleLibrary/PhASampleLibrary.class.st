"
I am what BaselineOfPhASampleLibrary loads. The self-test looks for me afterwards.
"
Class {
	#name : 'PhASampleLibrary',
	#superclass : 'Object',
	#category : 'PhASampleLibrary',
	#package : 'PhASampleLibrary'
}
