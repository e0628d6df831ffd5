import * as z from 'zod';
import { guidePages } from '../guide/pages.ts';
import { UsageError } from '../support/errors.ts';
import { defineTool, offsetArgument } from '../tools/tool.ts';

/** A host reads the guide's pages as files or resources. A chat model has neither. */
export const guide = defineTool({
  name: 'guide',
  effect: 'reads',
  description: 'Read a topic page of the guide to Pharo.',
  input: z.object({ page: z.string().describe('Its name, as the guide links to it'), offset: offsetArgument }),
  example: 'testing',
  async run({ page: name }) {
    const pages = guidePages();
    const page = pages.find((each) => each.name === name.replace(/\.md$/, ''));
    if (page) return page;
    throw new UsageError(`The guide has no page ${name}. It has ${pages.map((each) => each.name).join(', ')}.`);
  },
  render: ({ text }) => text,
});
