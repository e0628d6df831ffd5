import * as z from 'zod';
import { type Listed, listOffers, mayOfferMore } from '../extensions/listing.ts';
import { type Content, conform, toolResult } from '../extensions/shapes.ts';
import { describeListed, findOffer, originOf, useOffer } from '../extensions/use.ts';
import type { JsonSchema } from '../support/json-schema.ts';
import { lines } from '../support/text.ts';
import type { Call } from '../workspace/call.ts';
import { renderSideEffects, type SideEffects, sideEffectsOf } from '../workspace/side-effects.ts';
import { describedBy } from './arguments.ts';
import { savePicture } from './pictures.ts';
import { defineTool, type Tool } from './tool.ts';

const DEFAULT_TIMEOUT_SECONDS = 30;

interface Result extends SideEffects {
  text: string;
  isError: boolean;
  structuredContent?: unknown;
  /** The files of its pictures and sounds. */
  files: string[];
}

export interface ImageTools {
  tools: Tool[];
  /** Why some may be missing. */
  notes: string[];
}

/** `reserved` are the names that no image may take. */
export async function listImageTools(call: Call, reserved: string[]): Promise<ImageTools> {
  const { listed, faults, silent } = await listOffers(call, 'tool', reserved);
  const notes = [...faults];
  for (const id of silent)
    if (await mayOfferMore(call, id))
      notes.push(
        `Image ${id} is stopped or busy, so the tools that it defines may be missing or out of date. image_start brings them in.`,
      );
  return { tools: listed.map((each) => toolOf(each)), notes };
}

export async function findImageTool(
  call: Call,
  name: string,
  reserved: string[],
  timeoutSeconds?: number,
): Promise<Tool | undefined> {
  const isMeant = (each: Listed): boolean => each.name === name || `${each.image}.${each.offer.key}` === name;
  const listed = await findOffer(call, 'tool', isMeant, reserved);
  return listed && toolOf(listed, timeoutSeconds);
}

/** A tool of an image, as a value that the pipeline takes like any other. */
function toolOf(listed: Listed<'tool'>, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS): Tool {
  const { description, inputSchema, isReadOnly } = listed.offer;
  return defineTool({
    name: listed.name,
    description: `${description} (From ${originOf(listed)}.)`.trim(),
    effect: isReadOnly ? 'reads' : 'runs',
    input: describedBy(inputSchema, inputOf(inputSchema)),
    example: '',
    keywords: listed.name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' '),
    async run(args, call): Promise<Result> {
      const whenLate = 'Pass a longer timeout to tool_call if it needs one.';
      const reply = await useOffer(call, listed, {
        arguments: args,
        timeoutMs: Math.ceil(timeoutSeconds * 1000),
        whenLate,
      });
      const {
        content,
        structuredContent,
        isError = false,
      } = conform(
        toolResult,
        reply.result,
        `${describeListed(listed)} ran, but gave a malformed result: `,
        lines('A handler answers an McpToolResult, as from successText:.', renderSideEffects(sideEffectsOf([reply]))),
      );
      const files: string[] = [];
      const save = (base64: string, mimeType = 'application/octet-stream'): string => {
        files.push(savePicture(call.image(listed.image).folder, base64, mimeType));
        return `File, ${mimeType}: ${files.at(-1)}`;
      };
      const text =
        lines(content.map((item) => textOf(item, save))) || JSON.stringify(structuredContent) || 'No output.';
      return { text, isError, structuredContent, files, ...sideEffectsOf([reply]) };
    },
    // What it changed comes first, so that a cut never hides it.
    render: ({ text, changes, transcript, notes }) =>
      lines(renderSideEffects({ changes }), text, renderSideEffects({ transcript, notes })),
    outcome: ({ isError }) => (isError ? 'refused' : 'done'),
    picture: ({ files }) => files.find((file) => file.endsWith('.png')),
  });
}

/** The handler gets the arguments as they were given. The schema is compiled only for a call. */
function inputOf(schema: JsonSchema): z.ZodObject {
  return z.looseObject({}).check(({ value, issues }) => {
    for (const name of schema.required ?? [])
      if (!Object.hasOwn(value, name))
        issues.push({ code: 'custom', path: [name], message: 'received undefined', input: value });
    if (issues.length === 0) issues.push(...((validatorOf(schema).safeParse(value).error?.issues ?? []) as never[]));
  });
}

/** A schema with keywords that zod lacks, such as `if`, is left to the tool to enforce. */
function validatorOf(schema: JsonSchema): z.ZodType {
  try {
    return z.fromJSONSchema(schema as never);
  } catch {
    return z.unknown();
  }
}

function textOf(item: Content, save: (base64: string, mimeType?: string) => string): string {
  switch (item.type) {
    case 'text':
      return item.text;
    case 'resource_link':
      return `Resource ${item.name}: ${item.uri}`;
    case 'resource': {
      const { resource } = item;
      return `${resource.uri}:\n${'text' in resource ? resource.text : save(resource.blob, resource.mimeType)}`;
    }
    default:
      return save(item.data, item.mimeType);
  }
}
