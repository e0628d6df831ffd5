import { viewAfter } from '../../src/checks/code-view.ts';
import { parseMethod, tryParse } from '../../src/smalltalk/syntax/parser.ts';

export function aClass(name, fields = {}) {
  const lists = { instVars: [], classVars: [], pools: [], classInstVars: [] };
  const texts = { package: 'Shop', tag: '', type: 'normal', traits: '', classTraits: '', comment: '' };
  return { kind: 'class', name, isTrait: false, superclass: 'Object', ...texts, ...lists, ...fields };
}

export function aTrait(name, fields = {}) {
  return aClass(name, { isTrait: true, superclass: '', ...fields });
}

/** `owner` is `Cart` or `Cart class`. */
export function aMethod(owner, source) {
  const [className, side = 'instance'] = owner.split(' ');
  const { selector = 'broken' } = tryParse(() => parseMethod(source));
  return { kind: 'method', package: 'Shop', className, side, selector, protocol: 'a', source };
}

const EMPTY = {
  classNamed: () => undefined,
  selectorsOf: () => [],
  definition: () => undefined,
  implementorsOf: () => [],
};

export function viewOf(...definitions) {
  return viewAfter(
    EMPTY,
    definitions.map((after) => ({ before: null, after })),
  );
}

/** The view without its optional queries. */
export function plain({ classNamed, selectorsOf }) {
  return { classNamed, selectorsOf };
}
