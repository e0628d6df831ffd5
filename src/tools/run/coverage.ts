import * as z from 'zod';
import { type MethodReference, methodName } from '../../code/definition.ts';
import { type Reference, referenceName, referenceTo } from '../../code/target.ts';
import { Refusal } from '../../support/errors.ts';
import { byName, count, groupBy, lines, section } from '../../support/text.ts';
import type { CodeBase, Live } from '../../workspace/code-base.ts';
import { resolveTargets } from '../../workspace/targets.ts';
import { row, whereIs } from '../browse/listing.ts';
import { defineTool, imageArgument, targetsArgument } from '../tool.ts';
import { runSelection } from './test.ts';
import { renderTests } from './test-report.ts';
import { selectNamed } from './test-selection.ts';

export const coverage = defineTool({
  name: 'coverage',
  effect: 'changes',
  judgesCode: true,
  needs: 'test',
  description: "Run tests, and list the project's methods that they never call. No source or file is changed.",
  input: z.object({
    targets: targetsArgument(
      "The packages, classes or methods to measure. Default: the project's, without its tests",
    ).optional(),
    tests: targetsArgument("The tests to run. Default: the project's").optional(),
    timeout: z.number().positive().max(86_400).optional().describe("Seconds for each test. Default: SUnit's 10"),
    image: imageArgument,
  }),
  bare: ['targets'],
  example: 'Shop-Core --tests CartTest',
  keywords: 'untested uncovered covered exercised executed percentage gaps missing tests dead code',
  async run({ targets = [], tests = [], timeout, image }, call) {
    const codeBase = await call.codeBase(image, { needsImage: true });
    const cover = await measured(codeBase, targets);
    const selection = await selectNamed(codeBase, tests);
    const { coverage: found, ...report } = await runSelection(codeBase, selection, {
      targets: tests,
      seconds: timeout,
      cover,
    });
    const methods = (found ?? [])
      .map(({ isCalled, ...method }) => ({
        name: methodName(method),
        package: method.package,
        place: codeBase.placeOf({ ...(method as MethodReference), kind: 'method' }),
        isCalled,
      }))
      .sort((a, b) => byName(a.name, b.name));
    const packages = [...groupBy(methods, (each) => each.package)]
      .map(([name, own]) => ({ name, methods: own.length, called: own.filter(({ isCalled }) => isCalled).length }))
      .sort((a, b) => byName(a.name, b.name));
    return {
      tests: report,
      packages,
      uncovered: methods.flatMap(({ isCalled, ...method }) => (isCalled ? [] : method)),
    };
  },
  render({ tests, packages, uncovered }) {
    if (tests.abortedBy || tests.total === 0) return renderTests(tests);
    const total = packages.reduce((sum, { methods }) => sum + methods, 0);
    const share = (called: number, methods: number): string =>
      `${called} of ${count(methods, 'method')} (${Math.floor((100 * called) / methods)}%)`;
    return lines(
      total === 0 ? 'There is no method to measure.' : `The tests call ${share(total - uncovered.length, total)}.`,
      renderTests(tests).split('\n')[0],
      packages.length > 1 ? packages.map(({ name, called, methods }) => `${name}: ${share(called, methods)}`) : [],
      section(
        'Never called',
        uncovered.map((each) => row(each.name, whereIs(each))),
      ),
    );
  },
  outcome: ({ tests }) => (tests.abortedBy || tests.total === 0 ? 'failed' : 'done'),
  whenCut: () => 'Measure one package or class.',
});

/** Watching one of Pharo's own methods would also count its calls by SUnit, and by the watching itself. */
async function measured(codeBase: CodeBase, targets: string[]): Promise<Reference[]> {
  const { linked } = codeBase.live as Live;
  const references = await resolveTargets(codeBase, targets);
  for (const reference of references) {
    const definition = await codeBase.definition(reference);
    if (definition && linked.has(definition.kind === 'package' ? definition.name : definition.package)) continue;
    throw new Refusal(
      `Coverage is for what the project's loaded packages define, and ${referenceName(reference)} is not among that.`,
    );
  }
  if (references.length > 0) return references.map(referenceTo);
  return [...linked].filter((name) => !name.startsWith('BaselineOf')).map((name) => ({ kind: 'package', name }));
}
