import { structuredPatch } from 'diff';
import { type Change, keyOfChange } from '../../code/change.ts';
import type { Definition } from '../../code/definition.ts';
import { formatDefinition } from '../../smalltalk/tonel/writer.ts';
import { lines } from '../../support/text.ts';

/** One definition's change, as a diff of its Tonel text. */
export function diffOf(change: Change): string {
  const text = (definition: Definition | null): string =>
    definition ? `${formatDefinition(definition).trim()}\n` : '';
  const { hunks } = structuredPatch('', '', text(change.before), text(change.after), undefined, undefined, {
    context: 3,
  });
  return lines(`=== ${keyOfChange(change)}`, hunks.map((hunk) => hunk.lines.join('\n')).join('\n…\n'));
}
