Package { #name : 'BaselineOfPhASampleProject' }
