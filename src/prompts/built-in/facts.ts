import { UseFinder } from '../../checkout/use-finder.ts';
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

/** The project's tests that can reach some definitions, as targets. */
export async function testsOf({ codeBase, pace }: Inquiry, references: Reference[]): Promise<string[] | typeof LATE> {
  const endsAt = performance.now() + FACT_SECONDS * 1000;
  const reached = await testsReaching(codeBase, references, async () => {
    if (performance.now() > endsAt) throw LATE;
    await pace();
  }).catch((error: unknown) => {
    if (error !== LATE) throw error;
  });
  if (!reached) return LATE;
  const classes = new Set(reached.flatMap((each) => (each.kind === 'class' ? each.name : [])));
  const isWanted = (each: Reference): boolean =>
    each.kind === 'method' ? !classes.has(each.className) : isTestClass(codeBase, referenceName(each));
  return reached.filter(isWanted).map(referenceName).sort(byName);
}

export async function testsFact(inquiry: Inquiry, references: Reference[]): Promise<Fact> {
  const tests = await testsOf(inquiry, references);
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
export async function untestedMethods({ codeBase, pace }: Inquiry, className: string): Promise<string[]> {
  if (!codeBase.checkout) return [];
  const finder = new UseFinder(codeBase.checkout, pace);
  const isTested = async (start: string): Promise<boolean> => {
    const selectors = new Set([start]);
    for (const selector of selectors) {
      // Pharo sends this to each new instance.
      if (selector === 'initialize') return true;
      for (const sender of await finder.usersOf(selector, 'send', 'symbol')) {
        if (isTestClass(codeBase, sender.className)) return true;
        selectors.add(sender.selector);
      }
    }
    return false;
  };
  const untested: string[] = [];
  for (const method of codeBase.checkout.methodsOf(className))
    if (!(await isTested(method.selector))) untested.push(methodName(method));
  return untested;
}
