import * as z from 'zod';
import { KINDS, type Memory, type MemoryProblem, SCOPES } from '../../context/memory/memory-file.ts';
import type { MemoryStore } from '../../context/memory/store.ts';
import { oneLine, quote } from '../../context/text.ts';
import { count, lines, section } from '../../support/text.ts';
import type { Call } from '../../workspace/call.ts';
import { defineTool, offsetArgument } from '../tool.ts';

const filter = {
  scope: z.enum(SCOPES).optional().describe('Only those of the project, or of the user'),
  kind: z.enum(KINDS).optional().describe('Only those of this kind'),
};

async function storeOf({ workspace }: Call): Promise<MemoryStore> {
  return (await import('../../context/memory/store.ts')).memoryStore(workspace.project);
}

export const remember = defineTool({
  name: 'remember',
  effect: 'changes',
  description:
    'Keep a fact, preference, convention or decision for later chats. It joins the context of questions that it bears on.',
  input: z.object({
    text: z.string().min(1).describe('One thing, in a sentence that names its classes and selectors'),
    kind: z.enum(KINDS).optional().describe('Default: fact'),
    scope: z
      .enum(SCOPES)
      .optional()
      .describe(
        "project is shared through git; user is private, and holds in all the user's projects. Default: project",
      ),
    replaces: z.string().optional().describe('The id of a memory that this one corrects'),
  }),
  bare: ['text'],
  example: "'Prices are whole cents, never floats' --kind convention",
  keywords: 'memory memorize note down store keep mind future sessions next time learn update correct',
  async run({ replaces, ...given }, call) {
    const store = await storeOf(call);
    return {
      memory: replaces ? { ...(await store.update(replaces, given)), isNew: true } : await store.remember(given),
    };
  },
  render: ({ memory: { id, file, isNew } }, { replaces }) =>
    `${replaces ? 'Updated' : isNew ? 'Remembered as' : 'Known already as'} ${id}, in ${file}`,
});

export const recall = defineTool({
  name: 'recall',
  effect: 'reads',
  description:
    'Search what was remembered, the most relevant first. A selector or camelCase name matches its parts too.',
  input: z.object({
    query: z.string().min(1).describe('Words, names or selectors'),
    ...filter,
    limit: z.int().min(1).max(100).default(10).describe('At most so many. Default: 10'),
  }),
  bare: ['query'],
  example: "'rounding of discounts'",
  keywords: 'memory memories notes retrieve told agreed decided earlier past previous sessions preferences conventions',
  async run({ query: question, ...options }, call) {
    const { askKeeper } = await import('../../context/ask-keeper.ts');
    const { defaultFolder } = await import('../../context/without-keeper.ts');
    const warm = await askKeeper(defaultFolder(call.workspace.project), 'recall', { question, ...options });
    return warm ?? (await storeOf(call)).recall(question, options);
  },
  render: (found) => render(found, found.memories.length === 0 && 'No memory matches. memory_list shows them all.'),
  whenCut: () => 'Give a lower limit.',
});

export const memoryList = defineTool({
  name: 'memory_list',
  effect: 'reads',
  description: 'List the memories, the newest first, and name any memory file that is broken.',
  input: z.object({ ...filter, offset: offsetArgument }),
  example: '--kind decision',
  keywords: 'all every notes stored remembered browse facts preferences conventions decisions',
  async run({ scope, kind }, call) {
    const store = await storeOf(call);
    return { ...(await store.list({ scope, kind })), folders: store.folders };
  },
  render: (found) =>
    render(
      found,
      `${count(found.memories.length, 'memory', 'memories')}, in ${found.folders.project} and ${found.folders.user}`,
    ),
});

export const forget = defineTool({
  name: 'forget',
  effect: 'discards',
  description: 'Delete a memory.',
  input: z.object({ id: z.string().min(1).describe('As recall or memory_list gives it') }),
  bare: ['id'],
  example: 'project/convention/prices-are-whole-cents-0a1b2c3d',
  keywords: 'note remembered erase drop outdated stale wrong true',
  run: async ({ id }, call) => ({ memory: await (await storeOf(call)).forget(id) }),
  render: ({ memory }) => `Forgot ${describe(memory)}`,
});

function render(
  { memories, problems }: { memories: Memory[]; problems: MemoryProblem[] },
  heading: string | false,
): string {
  const broken = problems.map(({ file, message }) => `${quote(file, Infinity)} ${message}`);
  return lines(section('Not loaded, and left as they are', broken, 20), heading, memories.map(describe));
}

function describe({ id, text }: Memory): string {
  return `${oneLine(id)}: ${quote(text, Infinity)}`;
}
