import * as z from 'zod';
import type { MethodEntry } from '../../checkout/checkout.ts';
import type { Owner } from '../../checks/code-view.ts';
import { variablesOf } from '../../checks/lookup.ts';
import { type MethodDefinition, methodName, ownerName } from '../../code/definition.ts';
import { parseSelector } from '../../code/target.ts';
import type { MethodNode } from '../../smalltalk/syntax/ast.ts';
import { factsOf } from '../../smalltalk/syntax/facts.ts';
import { parseMethod, tryParse } from '../../smalltalk/syntax/parser.ts';
import { LineIndex } from '../../smalltalk/syntax/position.ts';
import { Refusal, UsageError } from '../../support/errors.ts';
import { didYouMean } from '../../support/nearest.ts';
import { count, lines, listSome } from '../../support/text.ts';
import type { CodeBase } from '../../workspace/code-base.ts';
import { defineTool, imageArgument, offsetArgument, renderSource } from '../tool.ts';
import { Family } from './family.ts';
import { type Located, projectFirst, resolveOwner, row, shortened, whereIs } from './listing.ts';

interface User extends Located {
  /** For a variable. A method that does both is listed twice. */
  access?: 'reads' | 'writes';
  text?: string;
}

type Occurrence = { offset: number; access?: User['access'] };

export const users = defineTool({
  name: 'users',
  effect: 'reads',
  description:
    "List the methods that read and write a class's variable, the methods that have a pragma, or the classes that use a trait.",
  input: z.object({
    class: z.string().optional().describe('The class that has the variable, or, alone, a trait'),
    variable: z.string().optional().describe('An instance, class or pool variable of that class'),
    access: z.enum(['reads', 'writes']).optional().describe("Only the variable's readers, or only its writers"),
    pragma: z.string().optional().describe("A pragma's selector, such as example or primitive:"),
    offset: offsetArgument,
    image: imageArgument,
  }),
  bare: ['class', 'variable'],
  example: 'Cart lines --access writes',
  keywords:
    'instance variable assigned read written readers writers assigns assignment sets modifies stores field slot attribute annotation annotated mixin',
  async run({ class: className, variable, access, pragma, image }, call) {
    if ((className === undefined) === (pragma === undefined) || (pragma && variable))
      throw new UsageError('users takes a class and its variable, or a trait, or a pragma.');
    const codeBase = await call.codeBase(image);
    const owner = className === undefined ? undefined : await resolveOwner(codeBase, className);
    const found = !owner
      ? await usersOfPragma(codeBase, pragma as string)
      : await (variable ? usersOfVariable(codeBase, owner, variable) : usersOfTrait(codeBase, owner));
    const wanted = found
      .filter((user) => !access || !user.access || user.access === access)
      .sort(projectFirst(codeBase));
    return { ...codeBase.source, users: wanted };
  },
  render({ users: found, ...source }, { class: className, variable, pragma, access }) {
    const tally = (kind: User['access'], noun: string): string | false =>
      (access ?? kind) === kind && count(found.filter((user) => user.access === kind).length, noun);
    const headline = variable
      ? `${variable} in ${className}: ${[tally('writes', 'writer'), tally('reads', 'reader')].filter(Boolean).join(', ')}`
      : `${count(found.length, 'user')} of ${pragma ? `the pragma ${pragma}` : className}`;
    const rows = found.map((user) => row(user.access, user.name, whereIs(user), user.text));
    return lines(headline, rows, renderSource(source));
  },
});

async function usersOfTrait(codeBase: CodeBase, owner: Owner): Promise<User[]> {
  const { className } = owner;
  const family = await Family.around(codeBase, className);
  if (family.member(className)?.superclass !== '') {
    const names = listSome(await variableNames(codeBase, owner), 12) || 'it has none';
    throw new Refusal(
      `${className} is not a trait. Name one of its variables (${names}), or search for references to the class.`,
    );
  }
  const through = (name: string, seen: string[]): User[] =>
    family.heirsOf(name).flatMap((heir) => [
      {
        name: heir.name,
        package: heir.package,
        place: codeBase.placeOf({ kind: 'class', name: heir.name }),
        ...(name !== className && { text: `through ${name}` }),
      },
      ...(heir.superclass === '' && !seen.includes(heir.name) ? through(heir.name, [...seen, heir.name]) : []),
    ]);
  return through(className, [className]);
}

async function usersOfPragma(codeBase: CodeBase, text: string): Promise<User[]> {
  const pragma = parseSelector(text.replace(/^\s*<|>\s*$/g, ''));
  if (!pragma)
    throw new UsageError(`"${text}" is not a pragma's selector. Write one whole, such as primitive:module:.`);
  const fromImage = await codeBase.live?.image.ask('users', { pragma });
  return usersAmong(codeBase, codeBase.checkout?.usesOf(pragma, 'symbol') ?? [], fromImage ?? [], ({ pragmas }) =>
    pragmas.flatMap(({ selector, start }) => (selector === pragma ? { offset: start } : [])),
  );
}

async function usersOfVariable(codeBase: CodeBase, owner: Owner, variable: string): Promise<User[]> {
  const fromImage = await codeBase.live?.image.ask('users', { ...owner, variable });
  const sharers = sharersOf(codeBase, owner, variable);
  if (!fromImage && !sharers) {
    const names = await variableNames(codeBase, owner);
    const next = didYouMean(variable, names) || ` It has ${listSome(names, 12) || 'none'}.`;
    throw new Refusal(
      `${ownerName(owner)} has no variable ${variable}${codeBase.live ? '' : ' in the checkout'}.${next}`,
    );
  }
  const own = (codeBase.checkout?.usesOf(variable, 'variable') ?? []).filter((entry) => sharers?.(entry));
  return usersAmong(codeBase, own, fromImage ?? [], (method) =>
    factsOf(method).variables.flatMap(({ name, offset, assigned }) =>
      name === variable ? { offset, access: assigned ? 'writes' : 'reads' } : [],
    ),
  );
}

/** A test for the owners in which the name means the same variable, or nothing where the checkout does not declare it. */
function sharersOf(codeBase: CodeBase, owner: Owner, variable: string): ((other: Owner) => boolean) | undefined {
  const { view } = codeBase;
  const family = Family.inFiles(codeBase);
  const declarerFor = ({ className, side }: Owner): string | undefined => {
    const knows = (name: string, on = side): boolean => variablesOf(view, name, on).names.includes(variable);
    if (!knows(className)) return undefined;
    const topmost = family.lineOf(className).findLast(({ name }) => knows(name))?.name ?? className;
    const suppliers = new Set([topmost]);
    for (const each of suppliers) {
      const { traits = [] } = family.member(each) ?? {};
      const supplier = [...traits, ...(view.classNamed(each)?.pools ?? [])].find((name) => knows(name));
      if (supplier) suppliers.add(supplier);
    }
    const source = [...suppliers].at(-1) as string;
    return knows(source, 'instance') && knows(source, 'class') ? source : ownerName({ className: source, side });
  };
  const declarer = declarerFor(owner) ?? declarerFor({ ...owner, side: 'class' });
  return declarer === undefined ? undefined : (other) => declarerFor(other) === declarer;
}

async function variableNames(codeBase: CodeBase, owner: Owner): Promise<string[]> {
  const fromImage = (await codeBase.live?.image.ask('names', { kind: 'variable', ...owner })) ?? [];
  return [...new Set([...variablesOf(codeBase.view, owner.className, owner.side).names, ...fromImage])];
}

/** One row for each method and kind of access, at its first occurrence. */
function usersAmong(
  { checkout }: CodeBase,
  own: MethodEntry[],
  fromImage: MethodDefinition[],
  occurrencesIn: (method: MethodNode) => Occurrence[],
): User[] {
  const candidates = new Map([...fromImage, ...own].map((each) => [methodName(each), each]));
  return [...candidates].flatMap(([name, candidate]) => {
    const inCheckout = checkout?.definition(name);
    const method = (inCheckout ?? candidate) as MethodDefinition;
    const tree = tryParse(() => parseMethod(method.source));
    const occurrences = tree instanceof Error ? [] : occurrencesIn(tree);
    return occurrences
      .filter((each, index) => occurrences.findIndex(({ access }) => access === each.access) === index)
      .map(({ offset, access }) => ({
        name,
        package: method.package,
        place: inCheckout && checkout?.positionIn(method, offset),
        access,
        text: shortened(method.source.split('\n')[new LineIndex(method.source).lineAt(offset) - 1] ?? ''),
      }));
  });
}
