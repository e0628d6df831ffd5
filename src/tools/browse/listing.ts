import type { Side } from '../../code/definition.ts';
import type { Place } from '../../code/problem.ts';
import { parseTarget } from '../../code/target.ts';
import { UsageError } from '../../support/errors.ts';
import { byName, clip } from '../../support/text.ts';
import type { CodeBase } from '../../workspace/code-base.ts';
import { noSuchName } from '../../workspace/targets.ts';

const TEXT_WIDTH = 100;

/** Something that an answer lists. Code that only an image holds has no place. */
export interface Located {
  name: string;
  package?: string;
  place?: Place;
}

export function whereIs({ package: packageName, place }: Omit<Located, 'name'>): string {
  return place ? `${place.file}:${place.line}` : packageName ? `(${packageName})` : '';
}

export function projectFirst({ projectPackages }: CodeBase): (a: Located, b: Located) => number {
  const own = new Set<string | undefined>(projectPackages);
  return (a, b) => Number(own.has(b.package)) - Number(own.has(a.package)) || byName(a.name, b.name);
}

export function row(...cells: (string | false | undefined)[]): string {
  return cells.filter(Boolean).join('  ');
}

export function shortened(text: string): string {
  return clip(text.trim().replace(/\s+/g, ' '), TEXT_WIDTH);
}

/** The side of a class that `Cart` or `Cart class` names. */
export async function resolveOwner(codeBase: CodeBase, text: string): Promise<{ className: string; side: Side }> {
  const target = parseTarget(text);
  if (target.kind === 'method') throw new UsageError(`${text} is a method. Name a class, such as ${target.className}.`);
  if (!(await codeBase.definition({ kind: 'class', name: target.name })))
    throw await noSuchName(codeBase, target.name, ['class']);
  return { className: target.name, side: target.side ?? 'instance' };
}
