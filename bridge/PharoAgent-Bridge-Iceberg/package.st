Package { #name : 'PharoAgent-Bridge-Iceberg' }
