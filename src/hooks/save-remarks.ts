import { offsetOfPosition } from '../bridge/operations.ts';
import { localNamesOf, undeclaredVariable } from '../checks/check-method.ts';
import { variablesOf } from '../checks/lookup.ts';
import { type Change, keyOfChange } from '../code/change.ts';
import { keyOf, type MethodDefinition } from '../code/definition.ts';
import { variablesOnlyIn } from '../code/load-order.ts';
import { findUnimplemented } from '../editing/aftermath.ts';
import { type Facts, factsOf } from '../smalltalk/syntax/facts.ts';
import { parseMethod } from '../smalltalk/syntax/parser.ts';
import { didYouMean } from '../support/nearest.ts';
import { type Remark, tidy } from '../tools/code/critiques.ts';
import { watchRemarks } from '../tools/edit/new-remarks.ts';
import type { CodeBase } from '../workspace/code-base.ts';
import type { SavedFile } from './saved-file.ts';

type PlaceOf = (key: string, offset?: number) => Remark['place'];

/** The remarks that some changes brought, which have been made already, each with its place in the saved files. */
export async function remarksOn(codeBase: CodeBase, changes: Change[], files: SavedFile[]): Promise<Remark[]> {
  const placeOf: PlaceOf = (key, offset) => files.map((file) => file.placeOf(key, offset)).find(Boolean);
  const methods = new Map(
    changes.flatMap(({ after }) => (after?.kind === 'method' ? [[keyOf(after), after] as const] : [])),
  );
  const [critiques, ofVariables, unknown] = await Promise.all([
    freshRemarks(codeBase, changes),
    remarksOnNewVariables(codeBase, changes),
    unknownSelectors(codeBase, changes, placeOf),
  ]);
  // Pharo's critiques and our own checks find unknown selectors too, but suggest less.
  const others = [...critiques, ...ofVariables].filter(({ subject, message }) =>
    unknown.every(
      ({ subject: sender, selector }) =>
        subject !== sender || !(message.startsWith(`[${selector}] `) || message.includes(`understand ${selector}.`)),
    ),
  );
  const remarks: Remark[] = [...unknown, ...misfiled(changes, files, placeOf)];
  for (const remark of others) {
    const method = methods.get(remark.subject);
    const offset = method && remark.position && offsetOfPosition(method.source, remark.position);
    const placed = { ...remark, place: remark.place ?? placeOf(remark.subject, offset) };
    remarks.push(method ? await explainUndeclared(codeBase, method, placed) : placed);
  }
  return tidy(remarks);
}

async function freshRemarks(codeBase: CodeBase, changes: Change[]): Promise<Remark[]> {
  return (await watchRemarks(codeBase, changes))(codeBase);
}

/** Pharo can judge a method's old source but not a class's old shape. What names a new variable is surely new. */
async function remarksOnNewVariables(codeBase: CodeBase, changes: Change[]): Promise<Remark[]> {
  const remarks: Remark[] = [];
  for (const { before, after } of changes) {
    if (!codeBase.live || before?.kind !== 'class' || after?.kind !== 'class') continue;
    const added = variablesOnlyIn(after, before);
    if (added.length === 0) continue;
    const all = await freshRemarks(codeBase, [{ before: null, after }]);
    remarks.push(...all.filter(({ message }) => added.some((name) => message.startsWith(`[${name}] `))));
  }
  return remarks;
}

async function unknownSelectors(
  codeBase: CodeBase,
  changes: Change[],
  placeOf: PlaceOf,
): Promise<(Remark & { selector: string })[]> {
  const sendsIn = (method: Change['after']): Facts['sends'] =>
    method?.kind === 'method' ? factsOf(parseMethod(method.source)).sends : [];
  const edited = changes.flatMap((change) => {
    const known = new Set(sendsIn(change.before).map(({ name }) => name));
    const sends = sendsIn(change.after).filter(({ name }) => !known.has(name));
    return sends.length > 0 ? { subject: keyOfChange(change), method: change.after as MethodDefinition, sends } : [];
  });
  const missing = await findUnimplemented(
    codeBase,
    edited.map(({ method }) => method),
  );
  return missing.flatMap(({ selector, suggestions }) =>
    edited.flatMap(({ subject, sends }) => {
      const send = sends.find(({ name }) => name === selector);
      const advice = suggestions.length > 0 ? ` Did you mean ${suggestions.join(', ')}?` : '';
      const message = `Nothing implements #${selector}.${advice}`;
      const remark = { subject, selector, severity: 'warning', rule: 'unimplemented-send', message } as const;
      return send ? { ...remark, place: placeOf(subject, send.offset) } : [];
    }),
  );
}

/** Pharo goes by a method's protocol, and not by its file, to tell which package it belongs to. */
function misfiled(changes: Change[], files: SavedFile[], placeOf: PlaceOf): Remark[] {
  return changes.flatMap(({ before, after }): Remark[] => {
    if (after?.kind !== 'method' || (before?.kind === 'method' && before.protocol === after.protocol)) return [];
    const { protocol, package: home } = after;
    const isExtension = files.some((file) => file.isExtension && file.holds(after));
    const isOurs = protocol.toLowerCase().startsWith(`*${home.toLowerCase()}`);
    if (isOurs || (!isExtension && !protocol.startsWith('*'))) return [];
    const advice = isExtension ? `Write { #category : '*${home}' }` : "Move it to that package's extension file";
    const message = `With the protocol '${protocol}', Pharo files this under another package than ${home}. ${advice}.`;
    return [{ subject: keyOf(after), severity: 'error', rule: 'misfiled', message, place: placeOf(keyOf(after)) }];
  });
}

/** Pharo loads a method with an undeclared name, which is nil or an error once it runs. */
async function explainUndeclared(codeBase: CodeBase, method: MethodDefinition, remark: Remark): Promise<Remark> {
  const name = /Undeclared/.test(remark.rule) && /^\[(\S+)\] /.exec(remark.message)?.[1];
  if (!name) return remark;
  const variables = [
    ...localNamesOf(parseMethod(method.source)),
    ...variablesOf(codeBase.view, method.className, method.side).names,
  ];
  const message = /^\p{Lu}/u.test(name)
    ? `There is no class or global ${name}.${didYouMean(name, await codeBase.names('class'))}`
    : undeclaredVariable(name, method, variables);
  return { ...remark, severity: 'error', message };
}
