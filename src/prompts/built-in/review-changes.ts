import { type Change, subjectOf } from '../../code/change.ts';
import { referenceName } from '../../code/target.ts';
import { Refusal } from '../../support/errors.ts';
import { lines, listSome } from '../../support/text.ts';
import type { CodeBase } from '../../workspace/code-base.ts';
import { turn } from '../compose.ts';
import type { Fact } from '../inquiry.ts';
import { definePrompt } from './define.ts';
import { testsFact } from './facts.ts';

const TASK = `Look for wrong results, senders that the change breaks, new behaviour that no test covers, and leftovers such as halt or Transcript. Run the tests below. List your findings, gravest first, each with the method and the better code. End by saying whether this is ready to commit, with a commit message if it is. Change nothing until I ask.`;

export const reviewChanges = definePrompt<{ since?: string }>({
  name: 'review-changes',
  description: 'Review uncommitted or recent changes, with their diff, critiques and tests',
  arguments: [
    {
      name: 'since',
      description: 'An age such as 2h, a time, or a journal entry. Default: the last commit',
      required: false,
    },
  ],
  async write({ since }, inquiry) {
    const [tool, args] = since ? ['changes', { since }] : ['repository', { show: 'diff' }];
    const { result, text } = await inquiry.ask<{ changes: Change[] }>(tool, args);
    if (result.changes.length === 0)
      throw new Refusal(`There is nothing to review. ${text} To look further back, give since, such as 1d.`);
    const targets = result.changes.flatMap(({ after }) =>
      after && after.kind !== 'package' ? referenceName(after) : [],
    );
    return {
      description: 'A review of the changes',
      turns: [
        turn(
          'user',
          'Review these changes to a Pharo project.',
          TASK,
          inquiry.caveat,
          { title: 'The changes', tool, text },
          targets.length > 0 && (await inquiry.fact('Critiques of what changed', 'check', { targets })),
          strandedSenders(inquiry.codeBase, result.changes),
          await testsFact(inquiry, result.changes.map(subjectOf)),
        ),
      ],
    };
  },
});

function strandedSenders({ checkout }: CodeBase, changes: Change[]): Fact | false {
  const rows = changes.flatMap(({ before, after }) => {
    if (after || !before || before.kind === 'package') return [];
    const users =
      before.kind === 'method' ? checkout?.usesOf(before.selector, 'send') : checkout?.usesOf(before.name, 'variable');
    return users?.length ? `${referenceName(before)}: ${listSome(users.map(referenceName), 10)}` : [];
  });
  return rows.length > 0 && { title: 'Removed, but its name is still used in', tool: 'search', text: lines(rows) };
}
