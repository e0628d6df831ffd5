import type { Checkout } from '../../src/checkout/checkout.ts';
import { type CodeView, cachedView } from '../../src/checks/code-view.ts';
import { Hierarchy } from '../../src/checks/hierarchy.ts';
import { type MethodReference, methodName } from '../../src/code/definition.ts';

/** The globals of a running image that are not classes, and so are in no source file. */
const GLOBALS = ['Processor', 'Smalltalk', 'Transcript', 'Undeclared'];
const DEPRECATION = /\bself\s+deprecated:/;
const COMMENT = /"[^"]*"/g;

export type Verdict = 'present' | 'deprecated' | 'missing';

/** Several Tonel folders as one body of code, which says whether it has a name. */
export class Sources {
  readonly hierarchy: Hierarchy;
  readonly #checkouts: Checkout[];

  constructor(checkouts: Checkout[]) {
    this.#checkouts = checkouts;
    const view: CodeView = {
      classNamed: (name) => checkouts.map((each) => each.classNamed(name)).find(Boolean),
      selectorsOf: (className, side) => checkouts.flatMap((each) => each.selectorsOf(className, side)),
    };
    this.hierarchy = new Hierarchy(cachedView(view));
  }

  ofGlobal(name: string): Verdict {
    // The bridge makes McpPrompt and its like when it starts.
    const definition = this.hierarchy.view.classNamed(name.replace(/^Mcp/, 'PhAMcp'));
    if (!definition) return GLOBALS.includes(name) ? 'present' : 'missing';
    return definition.package.startsWith('Deprecated') ? 'deprecated' : 'present';
  }

  /** For a receiver of unknown class. A method of one of Pharo's tests proves nothing. */
  ofSelector(selector: string): Verdict {
    const implementors = this.#checkouts
      .flatMap((each) => each.implementorsOf(selector))
      .filter((each) => !each.package.includes('Tests') || each.package.startsWith('PharoAgent'));
    if (implementors.length === 0) return 'missing';
    return implementors.every((each) => this.#isDeprecated(each)) ? 'deprecated' : 'present';
  }

  ofSend(send: MethodReference): Verdict {
    const result = this.hierarchy.lookUp(send);
    if (!result) return 'missing';
    if ('unknownBeyond' in result) return this.ofSelector(send.selector);
    return this.#isDeprecated(result.found) ? 'deprecated' : 'present';
  }

  #isDeprecated(reference: MethodReference): boolean {
    const method = this.#checkouts.map((each) => each.definition(methodName(reference))).find(Boolean);
    if (method?.kind !== 'method') return false;
    return method.package.startsWith('Deprecated') || DEPRECATION.test(method.source.replace(COMMENT, ''));
  }
}
