import { lookUp } from '../../checks/lookup.ts';
import { type MethodReference, methodName } from '../../code/definition.ts';
import { parseTarget } from '../../code/target.ts';
import { targetOfTest } from '../../images/test-memory.ts';
import { factsOf } from '../../smalltalk/syntax/facts.ts';
import { parseMethod, tryParse } from '../../smalltalk/syntax/parser.ts';
import { Refusal } from '../../support/errors.ts';
import { lines } from '../../support/text.ts';
import { isFault, isGreen, type TestReport } from '../../tools/run/test-report.ts';
import type { CodeBase } from '../../workspace/code-base.ts';
import { turn } from '../compose.ts';
import type { Fact, Inquiry } from '../inquiry.ts';
import { definePrompt } from './define.ts';

const MOST_METHODS = 12;
/** A selector with more implementors than this says little of which one runs. */
const MOST_IMPLEMENTORS = 3;

const TASK = `Find the cause before you change anything. Try a guess with evaluate. To see a frame's variables or to step, call the debug tool through tool_call, with the stack that the run names or with the test. Then tell me the cause, mend it with edit, and run all the tests. Change a test only where it expects the wrong thing, and say so.`;

interface Failure {
  /** Undefined where no test is known to fail. */
  test?: MethodReference;
  frames: MethodReference[];
  facts: Fact[];
}

export const debugFailure = definePrompt<{ test?: string }>({
  name: 'debug-failure',
  description: 'Find out why a test fails, with its stack, the code that it runs and the latest changes',
  arguments: [
    { name: 'test', description: 'A test or its class. Default: those that failed last time', required: false },
  ],
  async write({ test: given }, inquiry) {
    const targets = given ? [await inquiry.target(given)] : inquiry.failingTests();
    const { test, frames, facts } = (await observed(inquiry, targets)) ?? remembered(inquiry, targets);
    const suspects = test ? suspectsOf(inquiry.codeBase, test, frames) : targets;
    const tests = given ? `the Pharo tests in ${targets[0]}` : "this Pharo project's tests";
    const subject = test ? `the Pharo test ${methodName(test)} fails` : `${tests} fail`;
    return {
      description: `Why ${subject}`,
      turns: [
        turn(
          'user',
          `Find out why ${subject}.${facts.length > 0 ? '' : ' Start with the test tool, for the values and the stack.'}`,
          TASK,
          inquiry.caveat,
          facts,
          suspects.length > 0 && (await inquiry.fact('The test, and code that it runs', 'read', { targets: suspects })),
          await inquiry.fact('Latest changes', 'history', { limit: 3, diff: true }),
        ),
      ],
    };
  },
});

async function observed(inquiry: Inquiry, targets: string[]): Promise<Failure | undefined> {
  const run = inquiry.canRunTests && (await inquiry.attempt<TestReport>('test', { targets }));
  if (!run) return undefined;
  if (isGreen(run.result)) throw new Refusal(lines('There is no failure to debug.', run.text));
  const fault = run.result.outcomes.find(isFault);
  return {
    test: fault && (parseTarget(targetOfTest(fault.name)) as MethodReference),
    frames: fault?.failure?.stack.filter(({ place }) => place) ?? [],
    facts: [{ title: 'The test run', tool: 'test', text: run.text }],
  };
}

/** The named test, or else the first one in the named class that failed when it last ran. */
function remembered(inquiry: Inquiry, [first]: string[]): Failure {
  const name = inquiry.failingTests().find((each) => each.startsWith(`${first}>>`)) ?? first;
  const target = name === undefined ? undefined : parseTarget(name);
  return { test: target?.kind === 'method' ? target : undefined, frames: [], facts: [] };
}

/** A failed assertion leaves only the test on the stack, so what the test sends is followed too, nearest first. */
function suspectsOf(codeBase: CodeBase, test: MethodReference, frames: MethodReference[]): string[] {
  const { checkout } = codeBase;
  const setUp = methodName(definerOf(codeBase, { ...test, selector: 'setUp' }));
  const found = new Set([definerOf(codeBase, test), ...frames].map(methodName));
  for (const name of found) {
    if (found.size >= MOST_METHODS) break;
    const method = checkout?.definition(name);
    const tree = method?.kind === 'method' && tryParse(() => parseMethod(method.source));
    for (const send of tree && !(tree instanceof Error) ? factsOf(tree).sends : []) {
      const implementors = checkout?.implementorsOf(send.name) ?? [];
      if (implementors.length <= MOST_IMPLEMENTORS) for (const each of implementors) found.add(methodName(each));
    }
  }
  const [own, ...others] = [...found].slice(0, MOST_METHODS);
  return [...new Set([own as string, ...(checkout?.definition(setUp) ? [setUp] : []), ...others])];
}

/** A test class may inherit its tests and its setUp. */
function definerOf({ view }: CodeBase, method: MethodReference): MethodReference {
  const result = lookUp(view, method);
  return result && 'found' in result ? result.found : method;
}
