Package { #name : 'Shop-Tests' }
