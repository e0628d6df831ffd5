import { LATE } from '../../support/deadline.ts';
import { lines } from '../../support/text.ts';
import { turn } from '../compose.ts';
import type { Fact, Inquiry } from '../inquiry.ts';
import { CLASS_ARGUMENT, definePrompt } from './define.ts';
import { classFacts, isTestClass, testsOf, untestedMethods } from './facts.ts';

const TASK = `Start with the methods that no test covers, then add edge cases and errors. Test one behaviour in each method, and name the method after it. Compare with assert:equals:, expect errors with should:raise:, and build shared objects in setUp after super setUp.

Add the tests with edit, and pass test to run them in the same call. Take expected values from what the class is meant to do. Where a test shows a bug, keep the test and tell me.`;

export const generateTests = definePrompt<{ className: string }>({
  name: 'generate-tests',
  description: 'Write SUnit tests for a class, starting with its uncovered methods',
  arguments: [CLASS_ARGUMENT],
  async write({ className: given }, inquiry) {
    const { codeBase } = inquiry;
    const className = await inquiry.className(given);
    const home = [`${className}Test`, `${className}Tests`].find((name) => codeBase.checkout?.classNamed(name));
    const packages = codeBase.projectPackages.filter((name) =>
      codeBase.checkout?.classesIn(name).some((each) => isTestClass(codeBase, each.name)),
    );
    const where = home
      ? `Add them to ${home}, in its style.`
      : `Put them in a new subclass of TestCase, ${className}Test, in ${packageAdvice(packages)}.`;
    return {
      description: `Tests for ${className}`,
      turns: [
        turn(
          'user',
          `Write SUnit tests for the Pharo class ${className}. ${where}`,
          TASK,
          inquiry.caveat,
          await uncovered(inquiry, className),
          await classFacts(inquiry, className),
          home ? await classFacts(inquiry, home) : [],
        ),
      ],
    };
  },
});

function packageAdvice(packages: string[]): string {
  if (packages.length === 1) return `the package ${packages[0]}`;
  return packages.length > 1 ? 'the test package nearest to it' : 'a new test package, and add that to the baseline';
}

/** Only the tests that can reach the class are run. Where they cannot be, or take too long, the files answer. */
async function uncovered(inquiry: Inquiry, className: string): Promise<Fact | undefined> {
  const { codeBase } = inquiry;
  if (!codeBase.checkout?.classNamed(className)) return undefined;
  const title = 'Methods that no test covers';
  const methods = codeBase.checkout.methodsOf(className);
  const tests = await testsOf(inquiry, [{ kind: 'class', name: className }, ...methods]);
  if (tests !== LATE && tests.length === 0)
    return { title, tool: 'coverage', text: 'All of them: no test can reach the class.' };
  const measured =
    tests !== LATE && inquiry.canRunTests && (await inquiry.attempt('coverage', { targets: [className], tests }));
  if (measured) return { title, tool: 'coverage', text: measured.text };
  const text = lines(
    "No test was run. These are the methods that no test sends, directly or through the project's code:",
    lines(await untestedMethods(inquiry, className)) || '(none)',
  );
  return { title, tool: 'coverage', text };
}
