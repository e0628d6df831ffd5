import MiniSearch from 'minisearch';
import * as z from 'zod';
import { requireShort } from '../../code/target.ts';
import { statusOf } from '../../lifecycle/lifecycle.ts';
import { Refusal } from '../../support/errors.ts';
import { lines, listSome } from '../../support/text.ts';
import type { Call } from '../../workspace/call.ts';
import { fullSchemaOf } from '../arguments.ts';
import type { ImageTools } from '../offered.ts';
import { type Answer, defineTool, type Tool } from '../tool.ts';

const SHOWN = 4;
const NAMED_IMAGE_TOOLS = 60;
const COMMON_WORDS = new Set(
  'a an and are as at be by can do for from how i in is it its me my of on or that the this to want what with'.split(
    ' ',
  ),
);

/** The tools on offer come through parameters, because the catalog holds this tool too. */
export function defineToolSearch(
  toolsFor: (readOnly?: boolean) => Tool[],
  imageToolsFor: (call: Call) => Promise<ImageTools>,
): Tool {
  return defineTool({
    name: 'tool_search',
    advertised: true,
    effect: 'reads',
    description:
      'Find more tools by what you need: debugger, inspector, undo, history, coverage, commits, libraries, images. Run one with tool_call. To find code, use search.',
    input: z.object({
      query: z.string().default('').describe('What you want to do. Empty lists all'),
    }),
    bare: ['query'],
    example: "'take back my last change'",
    async run({ query }, call) {
      const [capabilities, ofImages] = await Promise.all([capabilitiesOf(call), imageToolsFor(call)]);
      for (const note of ofImages.notes) call.notify(note);
      const builtIn = toolsFor(call.workspace.options.readOnly).filter(
        ({ name, needs }) => !name.startsWith('tool_') && (!needs || (capabilities?.includes(needs) ?? true)),
      );
      const found = rank([...builtIn, ...ofImages.tools], query).slice(0, SHOWN);
      const rest = (tools: Tool[]): string[] =>
        tools.filter((tool) => !tool.advertised && !found.includes(tool)).map(({ name }) => name);
      return {
        looksLikeCode:
          found[0]?.name !== query.trim() && /^\S*(?:>>|:|[a-z][A-Z])\S*$|^#|^[A-Z][a-z]+$/.test(query.trim()),
        tools: found.map((tool) => ({
          name: tool.name,
          description: tool.description,
          inputSchema: fullSchemaOf(tool),
        })),
        others: rest(builtIn),
        ...(ofImages.tools.length > 0 && { imageTools: rest(ofImages.tools) }),
      };
    },
    render: ({ looksLikeCode, tools, others, imageTools = [] }, { query }) =>
      lines(
        looksLikeCode && `This finds tools. To find the code ${query.trim()}, use search or read.`,
        tools.length === 0 && query.trim() !== '' && !looksLikeCode && 'No tool matches.',
        tools.map(
          ({ name, description, inputSchema }) =>
            `${name}: ${description}\n  arguments: ${JSON.stringify(inputSchema)}`,
        ),
        `${tools.length > 0 ? 'Run one with tool_call. Others' : 'Tools beyond the listed ones'}: ${others.join(', ')}`,
        imageTools.length > 0 && `Defined in the project's images: ${listSome(imageTools, NAMED_IMAGE_TOOLS)}`,
      ),
  });
}

/** What the default image can do, where it runs. Nothing is started to find out, and a broken config hides no tool. */
async function capabilitiesOf(call: Call): Promise<string[] | undefined> {
  try {
    const status = await statusOf(call.image().folder);
    return status?.phase === 'running' ? status.capabilities : undefined;
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

function rank(tools: Tool[], query: string): Tool[] {
  const index = new MiniSearch<Tool>({
    idField: 'name',
    fields: ['name', 'keywords', 'description'],
    processTerm: (term) => (COMMON_WORDS.has(term.toLowerCase()) ? null : term.toLowerCase().replace(/(?<=...)s$/, '')),
  });
  index.addAll(tools);
  const results = index.search(requireShort(query, 'The query'), {
    boost: { name: 3, keywords: 2 },
    prefix: (term) => term.length > 3,
    fuzzy: 0.15,
  });
  const ranked = results.flatMap(({ id }) => tools.find(({ name }) => name === id) ?? []);
  return ranked.sort((a, b) => Number(b.name === query.trim()) - Number(a.name === query.trim()));
}

/** `answerOf` is the pipeline, which the other tool goes through like any other call. */
export function defineToolCall(
  answerOf: (call: Call, name: string, args: Record<string, unknown>, timeout?: number) => Promise<Answer>,
): Tool {
  return defineTool({
    name: 'tool_call',
    advertised: true,
    effect: 'forwards',
    description: 'Run a tool that tool_search found.',
    input: z.object({
      name: z.string().describe("The tool's name"),
      arguments: z.record(z.string(), z.unknown()).default({}).describe('Its arguments'),
      timeout: z
        .number()
        .positive()
        .max(86_400)
        .optional()
        .describe('In seconds, for a tool that an image defines. Default: 30'),
    }),
    unlisted: ['timeout'],
    bare: ['name', 'arguments'],
    example: `history '{"limit": 5}'`,
    run: ({ name, arguments: args, timeout }, call) => answerOf(call, name, args, timeout),
    render: ({ text }) => text,
  });
}
