import * as z from 'zod';
import { type Change, invert, invertRenames, keyOfChange, packagesOf, subjectOf } from '../../code/change.ts';
import { keyOf, sameDefinition } from '../../code/definition.ts';
import { type ChangeSummary, renderSummary, renderWritten, summarize } from '../../code/summary.ts';
import { referenceKey } from '../../code/target.ts';
import { commit } from '../../editing/commit.ts';
import { Plan } from '../../editing/plan.ts';
import { refuseOrphans } from '../../editing/plan-remove.ts';
import { withoutMoved } from '../../editing/shown.ts';
import { type Entry, imageOnlyChanges, type Journal } from '../../journal/journal.ts';
import { Refusal } from '../../support/errors.ts';
import { lines, listSome } from '../../support/text.ts';
import type { Call } from '../../workspace/call.ts';
import type { CodeBase } from '../../workspace/code-base.ts';
import { defineTool, imageArgument } from '../tool.ts';

export const undo = defineTool({
  name: 'undo',
  effect: 'changes',
  commits: true,
  description:
    'Take back a change set, in the image and the files. It restores code, not objects, and needs no image for project code.',
  input: z.object({
    entry: z
      .int()
      .min(1)
      .optional()
      .describe('Its number in history. Default: the newest change made by a tool or in the image that still stands'),
    image: imageArgument,
  }),
  bare: ['entry'],
  example: '12',
  keywords: 'revert rollback take back last change edit mistake restore previous version',
  async run({ entry: number, image }, call) {
    const { writer } = call.workspace;
    await writer.recover();
    const entry = number === undefined ? newestStanding(writer.journal) : writer.journal.read(number);
    return undoEntry(call, entry, image);
  },
  render: ({ undone, shown, faults, ...written }) =>
    lines(`Undid entry ${undone}: ${renderSummary(shown)}. ${renderWritten(written)}`, faults),
});

interface Undone {
  undone: number;
  entry: number;
  files: string[];
  faults: string[];
  changes: ChangeSummary[];
  /** The same, without the methods that only follow their class. */
  shown: ChangeSummary[];
}

export async function undoEntry(call: Call, entry: Entry, image: string | undefined): Promise<Undone> {
  const codeBase = await call.codeBase(image ?? (imageOnlyChanges(entry).length > 0 ? entry.image : undefined));
  const changes = await stillApplicable(codeBase, entry);
  const ours = new Set(codeBase.checkout ? [...entry.checkoutPackages, ...codeBase.projectPackages] : []);
  const checkoutPackages = packagesOf(changes).filter((name) => ours.has(name));
  const renames = entry.renames && invertRenames(entry.renames);
  const committed = await commit(
    codeBase,
    call,
    { origin: 'undo', undoes: entry.number, changes, checkoutPackages, renames },
    false,
  );
  if (committed.entry === undefined) {
    const reasons = committed.problems.slice(0, 5).map(({ definition, message }) => `${keyOf(definition)}: ${message}`);
    throw new Refusal(lines(`Pharo refuses to undo entry ${entry.number}, and nothing was changed.`, reasons));
  }
  const { files, faults } = committed;
  const shown = summarize(withoutMoved(changes, renames ?? []));
  return { undone: entry.number, entry: committed.entry, files, faults, changes: summarize(changes), shown };
}

/** Saved files are left to their editor and to git, unless their entry is named. */
function newestStanding(journal: Journal): Entry {
  const undone = new Set<number>();
  for (const entry of journal.newestFirst()) {
    if (undone.has(entry.number)) continue;
    if (entry.undoes) undone.add(entry.undoes);
    else if (['edit', 'refactor', 'image'].includes(entry.origin)) return entry;
  }
  throw new Refusal('There is no edit left to undo. The history tool lists every entry, and any of them can be named.');
}

/** The entry in reverse. It is refused where later work would be lost with it. */
async function stillApplicable(codeBase: CodeBase, entry: Entry): Promise<Change[]> {
  const inverse = invert(entry.changes);
  const current = await codeBase.definitions(inverse.map(subjectOf));
  const pending = inverse
    .map((change, index) => ({ ...change, now: current[index] ?? null }))
    .filter(({ after, now }) => !sameDefinition(now, after));
  if (pending.length === 0)
    throw new Refusal(`Entry ${entry.number} is already undone: the code reads as it did before it.`);
  const keys = new Set(inverse.map(keyOfChange));
  const later = pending.filter(({ before, now }) => !sameDefinition(now, before)).map(keyOfChange);
  const plan = new Plan(codeBase);
  for (const { now, after } of pending) {
    if (after) plan.set(after);
    else if (now) plan.remove(now);
    if (after || !now || now.kind === 'method') continue;
    const contents =
      now.kind === 'class'
        ? await codeBase.methodsOf(now.name, false)
        : Object.values(await codeBase.contentsOf(now.name)).flat();
    later.push(...contents.map(referenceKey).filter((key) => !keys.has(key)));
  }
  if (later.length > 0) {
    throw new Refusal(
      `Entry ${entry.number} cannot be undone, because ${listSome(later)} changed since. Undo the later entries first (see history), or use edit.`,
    );
  }
  refuseOrphans(plan, new Set(pending.flatMap(({ now, after }) => (now?.kind === 'class' && !after ? now.name : []))));
  return pending.map(({ now, after }) => ({ before: now, after }));
}
