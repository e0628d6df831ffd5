import * as z from 'zod';
import { renderSummary, renderWritten } from '../../code/summary.ts';
import type { Entry, Journal } from '../../journal/journal.ts';
import { Refusal } from '../../support/errors.ts';
import { lines } from '../../support/text.ts';
import { defineTool, imageArgument } from '../tool.ts';
import { undoEntry } from './undo.ts';

export const redo = defineTool({
  name: 'redo',
  effect: 'changes',
  commits: true,
  description: 'Make again the change set that was last undone, in the image and the files. Repeat it to go further.',
  input: z.object({ image: imageArgument }),
  example: '',
  keywords: 'reapply bring back reverted cancel the undo forward restore',
  async run({ image }, call) {
    const { writer } = call.workspace;
    await writer.recover();
    const { undoing, original } = newestUndo(writer.journal);
    const { undone: _, ...done } = await undoEntry(call, undoing, image);
    return { redone: original, ...done };
  },
  render: ({ redone, changes, faults, ...written }) =>
    lines(`Redid entry ${redone}: ${renderSummary(changes)}. ${renderWritten(written)}`, faults),
});

/** A redo is journalled as the undo of an undo, so an entry takes work away where its chain has an odd length. */
function newestUndo(journal: Journal): { undoing: Entry; original: number } {
  const settled = new Set<number>();
  for (const entry of journal.newestFirst()) {
    let original = entry;
    let length = 0;
    for (; original.undoes; length++) original = journal.read(original.undoes);
    if (length % 2 === 1 && !settled.has(original.number)) return { undoing: entry, original: original.number };
    settled.add(original.number);
  }
  throw new Refusal('There is nothing to redo: no change set stands undone.');
}
