Package { #name : 'PhASampleLibrary' }
