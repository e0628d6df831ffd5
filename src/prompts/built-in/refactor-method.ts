import { methodName } from '../../code/definition.ts';
import { turn } from '../compose.ts';
import { CLASS_ARGUMENT, definePrompt } from './define.ts';
import { testsFact } from './facts.ts';

const QUESTION =
  'Its behaviour has to stay the same. Who sends it, who else implements it, and which tests would notice a mistake?';

const TASK = `Say what makes the method hard to read or to change, and propose the smallest steps that mend that. If it is fine as it is, say so.

Run the tests before you start and after each step. To rename, extract, inline or move, use the refactor tool, which also updates the senders. Use edit for the rest.`;

export const refactorMethod = definePrompt<{ className: string; selector: string }>({
  name: 'refactor-method',
  description: 'Refactor a method, with its senders, implementors, critiques and tests',
  arguments: [
    { ...CLASS_ARGUMENT, description: 'Such as Cart, or Cart class for the class side' },
    { name: 'selector', description: 'Such as add:quantity:', required: true },
  ],
  async write({ className, selector }, inquiry) {
    const method = await inquiry.method(className, selector);
    const [name, query] = [methodName(method), method.selector];
    return {
      description: `A refactoring of ${name}`,
      turns: [
        turn(
          'user',
          `I want to refactor the Pharo method ${name}.`,
          await inquiry.fact('The method', 'read', { targets: [name] }),
          await inquiry.fact('Its class', 'read', { targets: [method.className], outline: true }),
        ),
        turn('assistant', QUESTION),
        turn(
          'user',
          inquiry.caveat,
          await inquiry.fact('Senders', 'search', { query, kind: 'senders' }),
          await inquiry.fact('Implementors', 'search', { query, kind: 'implementors' }),
          await inquiry.fact('Critiques', 'check', { targets: [name] }),
          await testsFact(inquiry, [method]),
          TASK,
        ),
      ],
    };
  },
});
