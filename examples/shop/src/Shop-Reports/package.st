Package { #name : 'Shop-Reports' }
