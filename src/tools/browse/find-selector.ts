import * as z from 'zod';
import type { FoundSelectors } from '../../bridge/browse-operations.ts';
import { resultOf } from '../../bridge/failure.ts';
import type { ResultOf } from '../../bridge/operations.ts';
import { Refusal } from '../../support/errors.ts';
import { byName, count, lines, listSome } from '../../support/text.ts';
import type { Live } from '../../workspace/code-base.ts';
import { defineTool, imageArgument } from '../tool.ts';

const SHOWN = 30;

export const findSelector = defineTool({
  name: 'find_selector',
  effect: 'runs',
  needs: 'findSelector',
  description:
    "Pharo's finder: name the message that turns given inputs into a given result. It tries copies of the inputs in every order, with methods that only compute.",
  input: z.object({
    inputs: z.array(z.string()).min(1).max(4).describe("One to four Smalltalk expressions, such as 'abc' or #(1 2)"),
    result: z.string().describe('An expression for the answer that is wanted'),
    timeout: z.number().positive().max(300).default(10).describe('Seconds for the whole search'),
    image: imageArgument,
  }),
  bare: ['inputs'],
  example: `"'hello world'" --result "'HELLO WORLD'"`,
  keywords: 'method finder by example which function converts gives returns output from input, unknown name, guess',
  async run({ inputs, result, timeout, image: id }, call) {
    const { image } = (await call.codeBase(id, { needsImage: true })).live as Live;
    const expressions = [...inputs, result];
    const reply = await image.run('findSelector', { expressions }, Math.ceil(timeout * 1000));
    const isSlow = reply.failure?.kind === 'timeout' && !reply.failure.heldUp;
    const partial = isSlow ? (reply.failure?.partial as FoundSelectors | null) : null;
    const answer = partial ?? resultOf<ResultOf<'findSelector'>>(reply);
    if ('expression' in answer) {
      if (answer.problem)
        throw new Refusal(
          `${answer.problem} in ${answer.expression}. Each input is a Smalltalk expression, so a string needs its quotes.`,
        );
      throw new Refusal(
        `${answer.expression} (${answer.className}) is not plain data, so trying messages on it could change the image. Use numbers, strings, points, dates, collections of those, or a block.`,
      );
    }
    const found = [...new Map(answer.found.map((each) => [sendOf(each), each.selector]))]
      .map(([send, selector]) => ({ selector, send }))
      .sort((a, b) => a.selector.length - b.selector.length || byName(a.send, b.send));
    return { found, tried: answer.tried, slow: [...new Set(answer.slow)], isComplete: !partial };
  },
  render: ({ found, tried, slow, isComplete }, { result }) =>
    lines(
      `${count(found.length, 'message gives', 'messages give')} ${result}, of ${tried} tried.`,
      found.slice(0, SHOWN).map(({ send }) => send),
      found.length > SHOWN && 'Only the shortest are listed. A less usual example narrows them.',
      slow.length > 0 && `Too slow to try: ${listSome(slow)}.`,
      !isComplete && 'The time ran out before the rest were tried. Use smaller inputs, or a longer timeout.',
    ),
});

function sendOf({ selector, operands: [receiver, ...args] }: FoundSelectors['found'][number]): string {
  const parts = selector.split(/(?<=:)/);
  return [receiver, ...parts.flatMap((part, index) => [part, args[index] ?? []].flat())].join(' ');
}
