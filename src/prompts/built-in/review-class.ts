import { turn } from '../compose.ts';
import { CLASS_ARGUMENT, definePrompt } from './define.ts';
import { classFacts, usersFact } from './facts.ts';

const TASK = `Look for wrong results first: edge cases, nil, state that leaks or is shared, = without hash. Then look at responsibilities, names, duplication and Pharo idiom. Say which critiques matter and which do not.

List your findings, gravest first. For each give the method, what is wrong and the better code. Confirm a suspected bug with evaluate, and check each selector that you propose with search. Change nothing until I ask.`;

export const reviewClass = definePrompt<{ className: string; focus?: string }>({
  name: 'review-class',
  description: 'Review a class, with its source, critiques, hierarchy and users',
  arguments: [CLASS_ARGUMENT, { name: 'focus', description: 'What to look at most, such as naming', required: false }],
  async write({ className: given, focus }, inquiry) {
    const className = await inquiry.className(given);
    return {
      description: `A review of ${className}`,
      turns: [
        turn(
          'user',
          `Review the Pharo class ${className}.${focus ? ` Focus on: ${quoted(focus)}` : ''}`,
          TASK,
          inquiry.caveat,
          await classFacts(inquiry, className),
          await inquiry.fact('Critiques', 'check', { targets: [className] }),
          await inquiry.fact('Hierarchy', 'hierarchy', { target: className }),
          await usersFact(inquiry, className),
        ),
      ],
    };
  },
});

/** On one line. Control characters go, since their escapes are six times as long and could break the budget. */
function quoted(text: string): string {
  return JSON.stringify(text.replace(/[\p{Cc}\p{Cs}]+/gu, ' '));
}
