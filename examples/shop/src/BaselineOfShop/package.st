Package { #name : 'BaselineOfShop' }
