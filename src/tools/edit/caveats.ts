import { distance } from 'fastest-levenshtein';
import { traitNamesOf } from '../../checks/lookup.ts';
import { type Change, packagesOf } from '../../code/change.ts';
import { variablesOnlyIn } from '../../code/load-order.ts';
import { didYouMean } from '../../support/nearest.ts';
import { listSome } from '../../support/text.ts';
import type { CodeBase } from '../../workspace/code-base.ts';
import { CRITIQUED_LIMIT } from './new-remarks.ts';

/** What the author of an edit may not have meant, or would not expect. `created` are its new packages. */
export function caveatsOf(
  codeBase: CodeBase,
  changes: Change[],
  checkoutPackages: string[],
  created: string[],
): string[] {
  const { live, checkout, projectPackages } = codeBase;
  const outside = checkout ? packagesOf(changes).filter((name) => !checkoutPackages.includes(name)) : [];
  const unloaded = checkoutPackages.filter((name) => live && !live.linked.has(name) && !created.includes(name));
  const baseline = projectPackages.find((name) => name.startsWith('BaselineOf'));
  const isBaselineEdited = baseline !== undefined && checkoutPackages.includes(baseline);
  return [
    ...changes.map(lossIn),
    ...created.map((name) => {
      const meant = projectPackages.find((each) => distance(each, name) <= 2);
      return meant && `${name} is a new package. If you meant ${meant}, undo this edit.`;
    }),
    outside.length > 0 &&
      `${listSome(outside)} is not in the checkout, so that change lives in this image only. A protocol such as '*${codeBase.mainPackage}' makes a method the project's.`,
    unloaded.length > 0 && `The baseline does not load ${listSome(unloaded)}, so only its files changed.`,
    baseline &&
      !isBaselineEdited &&
      created.length > 0 &&
      `Add ${listSome(created)} to ${baseline}, or a new image will not load it.`,
    live &&
      changes.length > CRITIQUED_LIMIT &&
      `Only the first ${CRITIQUED_LIMIT} definitions were critiqued. Use check for the rest.`,
  ].filter((text): text is string => Boolean(text));
}

/** A definition replaces every list of the class, which surprises an author who gave only the part to change. */
function lossIn({ before, after }: Change): string | undefined {
  if (before?.kind !== 'class' || after?.kind !== 'class') return undefined;
  const lost = [
    ...traitNamesOf(before.traits).filter((name) => !traitNamesOf(after.traits).includes(name)),
    ...variablesOnlyIn(before, after),
    ...before.pools.filter((name) => !after.pools.includes(name)),
  ];
  return lost.length > 0
    ? `${after.name} no longer has ${listSome(lost, 10)}: the new definition left that out.`
    : undefined;
}

/** For names that the last projection lacks. It may be out of date, so they refuse nothing. */
export async function describeUnknown(codeBase: CodeBase, names: string[]): Promise<string[]> {
  const classes = names.length > 0 ? await codeBase.names('class') : [];
  return names.slice(0, 12).map((name) => `The image had no ${name} when it last ran.${didYouMean(name, classes)}`);
}
