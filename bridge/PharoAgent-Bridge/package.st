Package { #name : 'PharoAgent-Bridge' }
