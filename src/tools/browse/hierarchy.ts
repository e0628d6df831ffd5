import * as z from 'zod';
import type { Relative } from '../../bridge/browse-operations.ts';
import { methodName } from '../../code/definition.ts';
import { parseTarget } from '../../code/target.ts';
import { count, lines, listSome } from '../../support/text.ts';
import { defineTool, imageArgument, offsetArgument, renderSource } from '../tool.ts';
import { Family } from './family.ts';
import { type Located, projectFirst, resolveOwner, row, whereIs } from './listing.ts';

interface Node extends Located {
  depth: number;
  isFocus?: true;
  variables?: string[];
  traits?: string[];
}

export const hierarchy = defineTool({
  name: 'hierarchy',
  effect: 'reads',
  description:
    "Show a class's superclasses and subclasses as a tree, with their variables and traits. For a trait: its users. For a method: what it overrides, and what overrides it.",
  input: z.object({
    target: z.string().describe('A class, a trait or a method'),
    offset: offsetArgument,
    image: imageArgument,
  }),
  bare: ['target'],
  example: 'Cart',
  keywords:
    'classes derive inheritance inherits extends parent children ancestors descendants derived base overridden overriding',
  async run({ target: text, image }, call) {
    const codeBase = await call.withLibraries(await call.codeBase(image));
    const target = parseTarget(text);
    const method = target.kind === 'method' ? target : undefined;
    const { className } = await resolveOwner(codeBase, method?.className ?? text);
    const family = await Family.around(codeBase, className, method);
    const locate = ({ name, package: packageName, variables, traits }: Relative): Omit<Node, 'depth'> => {
      const reference = method ? { ...method, className: name } : ({ kind: 'class', name } as const);
      return {
        name: method ? methodName({ ...method, className: name }) : name,
        package: packageName,
        place: codeBase.placeOf(reference),
        ...(name === className && { isFocus: true }),
        ...(!method && { variables, traits }),
      };
    };
    const isShown = ({ defines }: Relative): boolean => !method || defines;
    const beyond = family.beyond(className);
    const above = family.lineOf(className).reverse().filter(isShown).map(locate);
    const top = [...(beyond && !method ? [{ name: beyond }] : []), ...above].map((each, depth) => ({ ...each, depth }));

    const inOrder = projectFirst(codeBase);
    const own = new Set<string | undefined>(codeBase.projectPackages);
    // A branch ranks as the project's where any class in it is.
    const markOf = (branch: Node[]): Located => ({
      ...branch.find((each) => own.has(each.package)),
      name: branch[0]?.name ?? '',
    });
    const seen = new Set(family.lineOf(className));
    const below = (name: string, depth: number): Node[] =>
      family
        .heirsOf(name)
        .filter((heir) => !seen.has(heir) && seen.add(heir))
        .map((heir) => [
          ...(isShown(heir) ? [{ ...locate(heir), depth }] : []),
          ...below(heir.name, depth + Number(isShown(heir))),
        ])
        .filter((branch) => branch.length > 0)
        .sort((a, b) => inOrder(markOf(a), markOf(b)))
        .flat();
    const heirs = below(className, top.length);
    const isTrait = family.member(className)?.superclass === '';
    return { ...codeBase.source, isMethod: method !== undefined, isTrait, top, heirs };
  },
  render({ isMethod, isTrait, top, heirs, ...source }, { target }) {
    const [one, many] = isMethod ? ['override', 'overrides'] : isTrait ? ['user', 'users'] : ['subclass', 'subclasses'];
    return lines(
      `${target.trim()}: ${count(heirs.length, one, many)}${isMethod && top.length === 0 ? ', and no class above defines it' : ''}`,
      top.map(renderNode),
      heirs.map(renderNode),
      renderSource(source),
    );
  },
});

function renderNode(node: Node): string {
  const { depth, name, isFocus, variables = [], traits = [] } = node;
  return (
    '  '.repeat(depth) +
    row(
      isFocus ? `${name} *` : name,
      variables.length > 0 && `| ${listSome(variables, 6)} |`,
      traits.length > 0 && `uses ${listSome(traits, 3)}`,
      whereIs(node),
    )
  );
}
