import * as z from 'zod';
import type { UnderstoodMethod } from '../../bridge/browse-operations.ts';
import type { Owner } from '../../checks/code-view.ts';
import { Hierarchy } from '../../checks/hierarchy.ts';
import { type MethodReference, methodName, ownerName } from '../../code/definition.ts';
import { byName, count, groupBy, lines } from '../../support/text.ts';
import type { CodeBase } from '../../workspace/code-base.ts';
import { defineTool, imageArgument, offsetArgument, renderSource } from '../tool.ts';
import { resolveOwner, row } from './listing.ts';

/** What every object or class understands: some thousand selectors that would bury the rest. */
const UNIVERSAL = new Set(
  'Object,ProtoObject,Object class,ProtoObject class,TraitedClass,Class,ClassDescription,Behavior'.split(','),
);

export const understands = defineTool({
  name: 'understands',
  effect: 'reads',
  description:
    'List the messages that a class understands, inherited and trait methods included, grouped by where each is defined.',
  input: z.object({
    class: z.string().describe('Cart for its instances, or Cart class for the class itself'),
    match: z.string().optional().describe('Only selectors that hold this text, in any case'),
    offset: offsetArgument,
    image: imageArgument,
  }),
  bare: ['class', 'match'],
  example: 'OrderedCollection remove',
  keywords: 'api interface protocol responds to available callable methods of an object, can send call, vocabulary',
  async run({ class: text, match = '', image }, call) {
    const codeBase = await call.withLibraries(await call.codeBase(image));
    const owner = await resolveOwner(codeBase, text);
    const methods = (await methodsRunBy(codeBase, owner))
      .filter((method) => sentAs(method).toLowerCase().includes(match.toLowerCase()))
      .map((method) => ({ ...method, place: codeBase.placeOf({ ...method, kind: 'method' }) }));
    const groups = [...groupBy(methods, (each) => `${ownerName(each)} ${each.place?.file}`).values()].map((group) => ({
      owner: ownerName(group[0] as MethodReference),
      file: group[0]?.place?.file,
      isOwn: codeBase.checkout?.placeOf(methodName(group[0] as MethodReference)) !== undefined,
      methods: group
        .map((method) => ({ selector: sentAs(method), line: method.place?.line }))
        .sort((a, b) => byName(a.selector, b.selector)),
    }));
    groups.sort((a, b) => Number(b.isOwn) - Number(a.isOwn));
    return { owner: ownerName(owner), ...codeBase.source, total: methods.length, groups };
  },
  render({ owner, total, groups, ...source }, { match }) {
    const isFolded = (group: (typeof groups)[number]): boolean =>
      !match && !group.isOwn && group.owner !== owner && UNIVERSAL.has(group.owner);
    const folded = [...groupBy(groups.filter(isFolded), (each) => each.owner)].map(
      ([name, parts]) => `${parts.flatMap(({ methods }) => methods).length} of ${name}`,
    );
    return lines(
      `${owner} understands ${count(total, 'message')}${match ? ` matching ${match}` : ''}`,
      groups
        .filter((group) => !isFolded(group))
        .map(({ owner: definer, file, methods }) => {
          const selectors = methods.map(({ selector, line }) => (line ? `${selector} (${line})` : selector));
          return `${row(definer, file)}\n  ${selectors.join(' ')}`;
        }),
      folded.length > 0 && `Not listed: ${folded.join(', ')}. Pass match to look among those too.`,
      renderSource(source),
    );
  },
});

/** Nearest first. Where the image lacks the class, the checkout answers as far as it can and the image goes on. */
async function methodsRunBy(codeBase: CodeBase, owner: Owner): Promise<UnderstoodMethod[]> {
  const fromImage = await codeBase.live?.image.ask('understood', owner);
  if (fromImage) return fromImage;
  const hierarchy = new Hierarchy(codeBase.view);
  const own = [...hierarchy.understoodSelectors(owner)].flatMap((selector) => {
    const result = hierarchy.lookUp({ ...owner, selector });
    return result && 'found' in result ? { ...result.found, alias: selector } : [];
  });
  const known = new Set(own.map(sentAs));
  const inherited = await codeBase.live?.image.ask('understood', hierarchy.chainOf(owner).at(-1) as Owner);
  return [...own, ...(inherited ?? []).filter((method) => !known.has(sentAs(method)))];
}

function sentAs({ selector, alias }: UnderstoodMethod): string {
  return alias ?? selector;
}
