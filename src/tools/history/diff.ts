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
  return lines(
    `=== ${keyOfChange(change)}`,
    hunks.map((hunk) => hunk.lines.join('\n')).join('\n…\n') || moveOf(change),
  );
}

/** A method's text does not say which package its class is in. */
function moveOf({ before, after }: Change): string {
  if (before?.kind !== 'method' || after?.kind !== 'method' || before.package === after.package) return '';
  return ` (moved from ${before.package} to ${after.package})`;
}
