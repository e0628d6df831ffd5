import * as z from 'zod';
import type { Link } from '../../bridge/browse-operations.ts';
import type { MethodEntry, MethodWithUses } from '../../checkout/checkout.ts';
import { traitNamesOf } from '../../checks/lookup.ts';
import type { ClassDefinition } from '../../code/definition.ts';
import type { Place } from '../../code/problem.ts';
import { referenceName, referenceTo } from '../../code/target.ts';
import { Refusal, UsageError } from '../../support/errors.ts';
import { type Pace, pacer } from '../../support/pace.ts';
import { byName, count, groupBy, lines, listSome, section } from '../../support/text.ts';
import type { CodeBase } from '../../workspace/code-base.ts';
import { noSuchName } from '../../workspace/targets.ts';
import { defineTool, imageArgument, offsetArgument, renderSource } from '../tool.ts';
import { row, whereIs } from './listing.ts';

const PACKAGES_SHOWN = 25;
/** Stands for the package of a class that only an image has. */
const OUTSIDE = 'outside the checkout';

const VERBS: Record<Link['kind'], string> = {
  superclass: 'inherits from',
  trait: 'uses',
  pool: 'shares',
  extension: 'extends',
  reference: 'refers to',
};

type Use = Omit<Link, 'to'>;
type Reason = Link & { place?: Place };

export const dependencies = defineTool({
  name: 'dependencies',
  effect: 'reads',
  description:
    "Show which packages a package needs and which need it, through superclasses, traits, pools, extensions and class references. With no package: the project's graph and its cycles.",
  input: z.object({
    package: z.string().optional().describe("Default: each of the project's"),
    on: z.string().optional().describe('Another package: list every reason why the first needs it'),
    offset: offsetArgument,
    image: imageArgument,
  }),
  bare: ['package', 'on'],
  example: 'Shop-Tests Shop-Core',
  keywords: 'depends requires relies imports coupling circular cyclic layers modules architecture dependents',
  async run({ package: name, on, image }, call) {
    if (on && !name) throw new UsageError('on needs package: the one that depends on it.');
    const codeBase = await call.withLibraries(await call.codeBase(image));
    for (const each of [name, on]) {
      if (each !== undefined && !(await codeBase.definition({ kind: 'package', name: each })))
        throw await noSuchName(codeBase, each, ['package']);
    }
    const names = name ? [name] : codeBase.projectPackages;
    if (names.length === 0) throw new Refusal('There is no Tonel package here, so name a package.');
    const links = await linksOf(codeBase, names, name !== undefined && !on, pacer(call.signal));
    const own = new Set(codeBase.projectPackages);
    const rank = ({ from, to }: Link): number => Number(!own.has(from)) + Number(!own.has(to));
    const reasons: Reason[] = links
      .filter(({ to }) => !on || to === on)
      .map((link) => ({ ...link, place: codeBase.placeOf(link.subject) }))
      .sort((a, b) => rank(a) - rank(b) || byName(sortKeyOf(a), sortKeyOf(b)));
    return { ...codeBase.source, packages: names, cycles: name ? [] : cyclesIn(reasons), reasons };
  },
  render({ packages, cycles, reasons, ...source }, { package: name, on }) {
    if (on) {
      const headline = `${count(reasons.length, 'reason')} why ${name} needs ${on}`;
      return lines(headline, reasons.map(renderReason), renderSource(source));
    }
    const needs = groupBy(reasons, ({ from }) => from);
    const needsOf = (each: string): Reason[] => needs.get(each) ?? [];
    if (name) {
      const needed = reasons.filter(({ to }) => to === name);
      return lines(
        section(`${name} needs`, renderGroups(needsOf(name), 'to'), PACKAGES_SHOWN) ||
          `${name} needs no other package.`,
        section('Needed by', renderGroups(needed, 'from'), PACKAGES_SHOWN) || 'No package needs it.',
        renderSource(source),
      );
    }
    const rows = packages.map(
      (each) => `${each} → ${listSome([...new Set(needsOf(each).map(({ to }) => to))], 10) || 'nothing'}`,
    );
    return lines(
      section(
        'Cycles',
        cycles.map((cycle) => cycle.join(' → ')),
        10,
      ) || "No cycle among the project's packages.",
      rows,
      renderSource(source),
    );
  },
});

function sortKeyOf({ from, to, subject, kind, className }: Link): string {
  return [from, to, referenceName(subject), kind, className].join(' ');
}

/** The image speaks for the packages that it has, and the files for the rest. */
async function linksOf(codeBase: CodeBase, names: string[], incoming: boolean, pace: Pace): Promise<Link[]> {
  const { checkout, live } = codeBase;
  const fromImage = (await live?.image.ask('dependencies', { names, incoming }, 120_000)) ?? [];
  const unloaded = (checkout?.packageNames() ?? []).filter(
    (name) => !live?.linked.has(name) && (incoming || names.includes(name)),
  );
  const uses = unloaded.flatMap((name) => checkout?.classesIn(name) ?? []).flatMap(usesByClass);
  for (const method of checkout?.methodsWithUses(new Set(unloaded)) ?? []) {
    await pace();
    uses.push(...usesByMethod(method));
  }
  const classNames = [...new Set(uses.map(({ className }) => className))];
  const classes = await codeBase.definitions(classNames.map((name) => ({ kind: 'class', name })));
  const packages = new Map(
    classNames.map((name, index) => [name, (classes[index] as { package: string } | null)?.package]),
  );
  // A capitalised name that is no class of the checkout may as well be a class variable or another global.
  const fromFiles = uses.flatMap((use) => {
    const to = packages.get(use.className) ?? (use.kind === 'reference' ? undefined : OUTSIDE);
    return to && to !== use.from && (names.includes(use.from) || names.includes(to)) ? { ...use, to } : [];
  });
  return [...fromImage, ...fromFiles];
}

function usesByClass(definition: ClassDefinition): Use[] {
  const { superclass, traits, pools } = definition;
  return [
    ...usesBy(definition, 'superclass', superclass === '' || superclass === 'nil' ? [] : [superclass]),
    ...usesBy(definition, 'trait', traitNamesOf(traits)),
    ...usesBy(definition, 'pool', pools),
  ];
}

function usesByMethod({ entry, uses }: MethodWithUses): Use[] {
  const globals = uses.filter(({ name, kind }) => kind === 'variable' && /^\p{Lu}/u.test(name)).map(({ name }) => name);
  return [...usesBy(entry, 'extension', [entry.className]), ...usesBy(entry, 'reference', globals)];
}

function usesBy(user: ClassDefinition | MethodEntry, kind: Link['kind'], classNames: string[]): Use[] {
  return [...new Set(classNames)].map((className) => ({
    kind,
    subject: referenceTo(user),
    from: user.package,
    className,
  }));
}

/** For each package that needs itself, the shortest way round, unless an earlier cycle already holds it. */
function cyclesIn(links: Link[]): string[][] {
  const needs = groupBy(links, ({ from }) => from);
  const cycles: string[][] = [];
  for (const start of needs.keys()) {
    if (cycles.some((cycle) => cycle.includes(start))) continue;
    const paths = new Map([[start, [start]]]);
    for (const [name, path] of paths) {
      const next = (needs.get(name) ?? []).map(({ to }) => to);
      if (next.includes(start)) {
        cycles.push([...path, start]);
        break;
      }
      for (const each of next) if (!paths.has(each)) paths.set(each, [...path, each]);
    }
  }
  return cycles;
}

function renderGroups(reasons: Reason[], end: 'from' | 'to'): string[] {
  return [...groupBy(reasons, (reason) => reason[end])].map(
    ([name, [first, ...others]]) =>
      `${name}: ${renderReason(first as Reason)}${others.length > 0 ? `, and ${others.length} more` : ''}`,
  );
}

function renderReason({ subject, kind, className, place }: Reason): string {
  return row(`${referenceName(subject)} ${VERBS[kind]} ${className}`, whereIs({ place }));
}
