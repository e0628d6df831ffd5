Package { #name : 'PhASampleProject' }
