import * as z from 'zod';
import { isTestSelector, type MethodDefinition, methodName } from '../../code/definition.ts';
import { parseTarget, type Reference, referenceKey } from '../../code/target.ts';
import { commentsIn } from '../../smalltalk/syntax/comments.ts';
import { parseMethod, tryParse } from '../../smalltalk/syntax/parser.ts';
import { Refusal } from '../../support/errors.ts';
import { indent, lines, section } from '../../support/text.ts';
import type { CodeBase } from '../../workspace/code-base.ts';
import { type MethodSearch, searchMethods } from '../../workspace/search.ts';
import { resolveTarget } from '../../workspace/targets.ts';
import { defineTool, imageArgument, renderSource } from '../tool.ts';
import { type Located, projectFirst, row, shortened, whereIs } from './listing.ts';

const EXAMPLE_PRAGMAS = /^(?:example|sampleInstance|gtExample|script|exampleWidget):?$/;
const USERS_READ = { offset: 0, limit: 300 };
const IN_FULL = 2;
const LISTED = 15;

type Example = Located & { text: string };
type Subject = Exclude<Reference, { kind: 'package' }>;

export const examples = defineTool({
  name: 'examples',
  effect: 'reads',
  description:
    'Show how a class or a method is used: its example methods, the executable examples in its comments, and the tests that use it.',
  input: z.object({ target: z.string().describe('A class or a method'), image: imageArgument }),
  bare: ['target'],
  example: "'Collection>>detect:ifNone:'",
  keywords: 'sample demo snippet usage learn tutorial illustrate typical',
  async run({ target, image }, call) {
    const codeBase = await call.withLibraries(await call.codeBase(image));
    const subject = await resolveTarget(codeBase, target);
    if (subject.kind === 'package') throw new Refusal(`${target} is a package. Name one of its classes or methods.`);
    const all = await codeBase.methodsOf(subject.kind === 'class' ? subject.name : subject.className, true);
    const lookup = subject.kind === 'method' ? await codeBase.lookUp(subject) : undefined;
    const commented = lookup && 'method' in lookup ? [lookup.method] : all;
    const example = (method: MethodDefinition, text: string): Example => ({
      name: methodName(method),
      package: method.package,
      place: codeBase.placeOf(method),
      text,
    });
    const isAbout = ({ source }: MethodDefinition): boolean =>
      subject.kind === 'class' || subject.selector.split(/(?<=:)/).every((part) => source.includes(part));
    return {
      ...codeBase.source,
      methods: all
        .filter((each) => isExample(each) && isAbout(each))
        .map((each) => example(each, each.source))
        .sort(projectFirst(codeBase)),
      comments: commented
        .flatMap((each) => executableComments(each).map((text) => example(each, text)))
        .sort(projectFirst(codeBase)),
      tests: await testsUsing(codeBase, subject),
    };
  },
  render({ methods, comments, tests, ...source }, { target }) {
    const brief = (each: Example): string => row(each.name, whereIs(each), shortened(each.text));
    const full = (each: Example, index: number): string =>
      lines(row(each.name, whereIs(each)), index < IN_FULL && each.text.length < 1500 && indent(each.text));
    return lines(
      section('Example methods', methods.map(full), LISTED),
      section('In comments', comments.map(brief), LISTED),
      section('Tests', tests.map(brief), LISTED),
      methods.length + comments.length + tests.length === 0 &&
        `${target} has no example and no test. The search tool finds its senders or references.`,
      renderSource(source),
    );
  },
  whenCut: () => 'Name one method.',
});

function isExample({ side, selector, protocol, source }: MethodDefinition): boolean {
  if (side === 'class' && (selector.startsWith('example') || /^examples?$/.test(protocol))) return true;
  const tree = tryParse(() => parseMethod(source));
  return !(tree instanceof Error) && tree.pragmas.some((each) => EXAMPLE_PRAGMAS.test(each.selector));
}

/** Pharo runs a comment of the form "3 + 4 >>> 7" as a test. */
function executableComments({ source }: MethodDefinition): string[] {
  return commentsIn(source).filter((comment) => comment.includes('>>>'));
}

/** The project's tests, then those of the class's own test class, then others. */
async function testsUsing(codeBase: CodeBase, subject: Subject): Promise<Example[]> {
  const [kind, query, className] =
    subject.kind === 'class'
      ? (['references', subject.name, subject.name] as const)
      : (['senders', subject.selector, subject.className] as const);
  // Elsewhere in Pharo, the selector of one of the project's methods means another method.
  const isOwn = codeBase.checkout?.placeOf(referenceKey(subject)) !== undefined;
  const scopes: MethodSearch['scope'][] = isOwn
    ? ['project']
    : ['project', { kind: 'class', name: `${className}Test` }, undefined];
  const tests = new Map<string, Example>();
  for (const scope of scopes) {
    const { found } = await searchMethods(codeBase, { kind, query, scope, page: USERS_READ });
    for (const {
      method,
      package: packageName,
      file,
      lines: [first],
    } of found.hits) {
      const target = parseTarget(method);
      if (target.kind !== 'method' || !isTestSelector(target.selector) || target.side === 'class') continue;
      const place = file && first ? { file, line: first.line } : undefined;
      tests.set(method, { name: method, package: packageName, place, text: first?.text ?? '' });
    }
  }
  return [...tests.values()];
}
