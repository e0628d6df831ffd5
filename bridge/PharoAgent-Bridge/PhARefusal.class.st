"
I say why a request cannot be done, in words that are shown as they are.
"
Class {
	#name : 'PhARefusal',
	#superclass : 'Error',
	#category : 'PharoAgent-Bridge-Reporting',
	#package : 'PharoAgent-Bridge',
	#tag : 'Reporting'
}
