"
I say why a debugging request cannot be done, in words that are shown as they are.
"
Class {
	#name : 'PhARefusal',
	#superclass : 'Error',
	#category : 'PharoAgent-Bridge-Debugging',
	#package : 'PharoAgent-Bridge',
	#tag : 'Debugging'
}
