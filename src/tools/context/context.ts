import * as z from 'zod';
import { defineTool, imageArgument } from '../tool.ts';

export const context = defineTool({
  name: 'context',
  advertised: true,
  effect: 'reads',
  description: 'Show the branch, windows, changes, last tests, plan and memories.',
  input: z.object({ question: z.string().default('').describe('Picks the memories'), image: imageArgument }),
  bare: ['question'],
  unlisted: ['image'],
  example: '"why does my test fail?"',
  keywords: 'situation orientation overview background prompt preview layers focused looking screen open',
  run: async (request, call) => (await import('../../context/build.ts')).buildContext(call, request),
  render: ({ text }) => text,
});
