/** `nil`, `true` and `false` look like names but are literals. */
export function isConstant(name: string): boolean {
  return name === 'nil' || name === 'true' || name === 'false';
}

export function isPseudoVariable(name: string): boolean {
  return name === 'self' || name === 'super' || name === 'thisContext' || name === 'thisProcess';
}

export function isIdentifier(name: string): boolean {
  return !/^$|^\d|[^\p{L}\d_]/u.test(name);
}

export function isBinarySelector(selector: string): boolean {
  return !/^[\p{L}_]/u.test(selector);
}

/** The number of arguments that a selector takes. */
export function arityOf(selector: string): number {
  return isBinarySelector(selector) ? 1 : selector.split(':').length - 1;
}
