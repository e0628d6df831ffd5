import * as z from 'zod';
import { parseReference } from '../../code/target.ts';
import { count, listSome } from '../../support/text.ts';
import { defineTool, imageArgument } from '../tool.ts';

export const confirmRemoval = defineTool({
  name: 'confirm_removal',
  effect: 'changes',
  description:
    "Say yes or no to removing from the image what was deleted from its mount's files: a class, a whole file, or more than ten methods.",
  input: z.object({
    remove: z.boolean().default(true).describe('false keeps the code, and writes the files again. Default: true'),
    image: imageArgument,
  }),
  example: '--no-remove',
  keywords: 'deleted projection files approve decline pending',
  async foresee({ remove, image: id }, call) {
    const image = call.image(id);
    const waiting = remove ? (await image.request('sync', {})).mount?.unconfirmed : undefined;
    const definitions = waiting ? await image.ask('definitions', { references: waiting.map(parseReference) }) : [];
    return definitions.flatMap((before) => (before ? { before, after: null } : []));
  },
  run: async ({ remove, image }, call) => ({
    remove,
    keys: await call.image(image).request('confirmRemoval', { remove }),
  }),
  render: ({ remove, keys }) =>
    remove
      ? `Confirmed the removal of ${count(keys.length, 'definition')}: ${listSome(keys)}.`
      : `Kept ${count(keys.length, 'definition')}. Their files are written again.`,
});
