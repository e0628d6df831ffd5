import * as z from 'zod';
import { renderSummary, summarize } from '../../code/summary.ts';
import { parseTarget } from '../../code/target.ts';
import type { Entry, Origin } from '../../journal/journal.ts';
import { duration, lines } from '../../support/text.ts';
import { defineTool, offsetArgument } from '../tool.ts';
import { concerns } from './concerns.ts';
import { diffOf } from './diff.ts';

const ORIGINS: Record<Origin, string> = {
  edit: 'edit',
  refactor: 'refactoring',
  undo: 'undo',
  image: 'in the image',
  file: 'saved file',
  adopt: 'adopt',
  resolve: 'conflict resolved',
  restore: 'checkpoint restored',
};

export const history = defineTool({
  name: 'history',
  effect: 'reads',
  description: "List the project's change sets, newest first, or show one as a diff. It needs no image.",
  input: z.object({
    entry: z.int().min(1).optional().describe('The number of one entry, to show as a diff'),
    target: z.string().optional().describe('Only changes to this package, class or method'),
    diff: z.boolean().optional().describe('Show each listed entry as a diff'),
    limit: z.int().min(1).max(1000).default(20).describe('How many entries to list. Default: 20'),
    before: z.int().min(1).optional().describe('List only entries with a lower number, for the next page'),
    offset: offsetArgument,
  }),
  bare: ['entry'],
  example: "--target 'Cart>>total' --diff",
  keywords: 'journal log changes versions earlier previous what changed recent diff',
  async run({ entry, target: text, limit, before }, { workspace }) {
    await workspace.writer.recover();
    const { journal } = workspace.writer;
    const target = text === undefined ? undefined : parseTarget(text);
    const candidates = entry
      ? [journal.read(entry)]
      : journal.newestFirst(Math.min(journal.position, (before ?? Infinity) - 1));
    const entries: Entry[] = [];
    for (const candidate of candidates) {
      const changes = candidate.changes.filter((change) => !target || concerns(change, target));
      if (changes.length > 0 && entries.length === limit) return { entries, hasMore: true };
      if (changes.length > 0) entries.push({ ...candidate, changes });
    }
    return { entries, hasMore: false };
  },
  render({ entries, hasMore }, { entry, diff, target }) {
    if (entries.length === 0)
      return target ? `The journal has no change to ${target}.` : 'The journal has no such entry yet.';
    const rows = entries.map((each) => lines(headline(each), entry || diff ? each.changes.map(diffOf) : []));
    return lines(rows, hasMore && `Go on with before ${entries.at(-1)?.number}.`);
  },
});

function headline({ number, time, origin, undoes, changes }: Entry): string {
  const age = Math.max(1000, Date.now() - Date.parse(time));
  return `${number}  ${duration(Math.round(age / 1000) * 1000)} ago  ${ORIGINS[origin]}${undoes ? ` of ${undoes}` : ''}: ${renderSummary(summarize(changes), 3)}`;
}
