import * as z from 'zod';
import { collapse, isEffective, keyOfChange } from '../../code/change.ts';
import { renderSummary, summarize } from '../../code/summary.ts';
import { parseTarget } from '../../code/target.ts';
import type { Journal } from '../../journal/journal.ts';
import { UsageError } from '../../support/errors.ts';
import { byName, count, lines } from '../../support/text.ts';
import { journalUnseenSaves } from '../../sync/unseen-saves.ts';
import { defineTool, offsetArgument } from '../tool.ts';
import { concerns } from './concerns.ts';
import { diffOf } from './diff.ts';

const UNITS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
const AGE = /^(\d+(?:\.\d+)?) ?(s|sec|second|m|min|minute|h|hour|d|day|w|week)s?(?: ago)?$/;

export const changes = defineTool({
  name: 'changes',
  effect: 'reads',
  description:
    'Show what has changed since a journal entry or a time, as one net diff: what was changed and changed back is left out.',
  input: z.object({
    since: z
      .string()
      .default('0')
      .describe(
        "An entry's number (it is not included), an age such as 20m, 2h or 1d, or a time such as 2026-03-01T14:00. Default: the start",
      ),
    target: z.string().optional().describe('Only changes to this package, class or method'),
    offset: offsetArgument,
  }),
  bare: ['since'],
  example: '2h --target Shop-Core',
  keywords: 'difference compare overall total summary review my work so far today last hour modified done',
  async run({ since, target: text }, call) {
    const target = text === undefined ? undefined : parseTarget(text);
    // A running image first takes in the files that were saved, so they are in the journal too.
    const { checkout } = await call.codeBase();
    if (checkout && !call.workspace.options.readOnly) await journalUnseenSaves(checkout, call.workspace.writer);
    const { journal } = call.workspace.writer;
    const position = positionAt(journal, since.trim());
    const entries = journal.after(position);
    const net = collapse(entries.flatMap((entry) => entry.changes))
      .filter((change) => isEffective(change) && (!target || concerns(change, target)))
      .sort((a, b) => byName(keyOfChange(a), keyOfChange(b)));
    return { after: position, entries: entries.length, changes: net };
  },
  render({ after, entries, changes: net }, { target }) {
    if (entries === 0) return 'The journal has no entry since then.';
    const span = entries === 1 ? `entry ${after + 1}` : `entries ${after + 1} to ${after + entries}`;
    if (net.length === 0) return `No net change${target ? ` to ${target}` : ''} in ${span}.`;
    return lines(`${count(net.length, 'definition')} in ${span}: ${renderSummary(summarize(net))}`, net.map(diffOf));
  },
});

/** The number of the last entry at or before a point. */
function positionAt(journal: Journal, point: string): number {
  if (/^\d+$/.test(point)) return Number(point) === 0 ? 0 : journal.read(Number(point)).number;
  const time = timeOf(point);
  for (const entry of journal.newestFirst()) if (Date.parse(entry.time) <= time) return entry.number;
  return 0;
}

function timeOf(text: string): number {
  const [, amount, unit = ''] = AGE.exec(text) ?? [];
  if (amount) return Date.now() - Number(amount) * (UNITS[unit.charAt(0)] as number);
  // Without a time of day, JavaScript would take a date as UTC.
  const time = /^\d{4}-\d\d-\d\d/.test(text) ? Date.parse(text.length === 10 ? `${text}T00:00` : text) : Number.NaN;
  if (!Number.isNaN(time)) return time;
  throw new UsageError(
    `"${text}" is not a point in the history. Write an entry's number, an age such as 20m or 2h, or a time such as 2026-03-01T14:00.`,
  );
}
