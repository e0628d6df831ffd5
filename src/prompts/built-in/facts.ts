import { isTestSelector, methodName } from '../../code/definition.ts';
import { type Reference, referenceName } from '../../code/target.ts';
import { LATE } from '../../support/deadline.ts';
import { byName, lines } from '../../support/text.ts';
import { testsReaching } from '../../tools/run/reach.ts';
import type { CodeBase } from '../../workspace/code-base.ts';
import { FACT_SECONDS, type Fact, type Inquiry } from '../inquiry.ts';

/** A longer source is likely to be cut. */
const WHOLE_SOURCE = 4000;

/** A class's source and, where that is long, its outline, so that no method goes unnamed. */
export async function classFacts(inquiry: Inquiry, className: string): Promise<Fact[]> {
  const targets = [className];
  const source = await inquiry.fact(`Source of ${className}`, 'read', { targets });
  if (source.text.length <= WHOLE_SOURCE) return [source];
  return [await inquiry.fact(`Outline of ${className}`, 'read', { targets, outline: true }), source];
}

export function usersFact(inquiry: Inquiry, className: string): Promise<Fact> {
  return inquiry.fact('Where it is used', 'search', { query: className, kind: 'references' });
}

/** The project's tests that can reach some definitions, as targets. The walk never waits, so no timer could end it. */
export async function testsOf(codeBase: CodeBase, references: Reference[]): Promise<string[] | typeof LATE> {
  const endsAt = performance.now() + FACT_SECONDS * 1000;
  const reached = await testsReaching(codeBase, references, () => {
    if (performance.now() > endsAt) throw LATE;
  }).catch((error: unknown) => {
    if (error !== LATE) throw error;
  });
  if (!reached) return LATE;
  const classes = new Set(reached.flatMap((each) => (each.kind === 'class' ? each.name : [])));
  const isWanted = (each: Reference): boolean =>
    each.kind === 'method' ? !classes.has(each.className) : isTestClass(codeBase, referenceName(each));
  return reached.filter(isWanted).map(referenceName).sort(byName);
}

export async function testsFact(codeBase: CodeBase, references: Reference[]): Promise<Fact> {
  const tests = await testsOf(codeBase, references);
  const text =
    tests === LATE
      ? `Not available: finding them took more than ${FACT_SECONDS} seconds.`
      : lines(tests) || 'There is none in the project.';
  return { title: 'Tests that can reach this code', tool: 'test', text };
}

/** The files often end below TestCase, so a class is known by its tests. */
export function isTestClass({ checkout }: CodeBase, className: string): boolean {
  return checkout?.selectorsOf(className, 'instance').some(isTestSelector) ?? false;
}

/** What stands in for coverage where no test can be run: the methods to which no chain of sends leads from a test. */
export function untestedMethods(codeBase: CodeBase, className: string): string[] {
  const { checkout } = codeBase;
  const isTested = (start: string): boolean => {
    const selectors = new Set([start]);
    for (const selector of selectors) {
      // Pharo sends this to each new instance.
      if (selector === 'initialize') return true;
      for (const kind of ['send', 'symbol'] as const) {
        for (const sender of checkout?.usesOf(selector, kind) ?? []) {
          if (isTestClass(codeBase, sender.className)) return true;
          selectors.add(sender.selector);
        }
      }
    }
    return false;
  };
  return (checkout?.methodsOf(className) ?? []).filter(({ selector }) => !isTested(selector)).map(methodName);
}
