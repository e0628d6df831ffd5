Package { #name : 'BaselineOfPhASampleLibrary' }
