Package { #name : 'Shop-Core' }
