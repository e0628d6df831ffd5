// The files of examples/shop, which a sandbox copies.
export const BASELINE = 'src/BaselineOfShop/BaselineOfShop.class.st';
export const CART = 'src/Shop-Core/Cart.class.st';
export const CUSTOMER = 'src/Shop-Core/Customer.class.st';
export const INTEGER = 'src/Shop-Core/Integer.extension.st';
export const PRICED = 'src/Shop-Core/TPriced.trait.st';
export const PRODUCT = 'src/Shop-Core/Product.class.st';
export const RECEIPT = 'src/Shop-Reports/Receipt.class.st';
