Package { #name : 'PharoAgent-Bridge-Tests' }
