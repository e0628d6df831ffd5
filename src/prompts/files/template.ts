import { Refusal, UsageError } from '../../support/errors.ts';
import { count } from '../../support/text.ts';
import type { Call } from '../../workspace/call.ts';
import type { Turn } from '../compose.ts';
import { type Fact, Inquiry } from '../inquiry.ts';

const MOST_FACTS = 12;
/** Of all values together. A file may repeat one many times. */
const LONGEST_FILLING = 1_000_000;

/** The tool call behind each `{{kind subject}}`. All of them only read. */
const FACTS: Record<string, (subject: string) => [tool: string, args: Record<string, unknown>]> = {
  source: (subject) => ['read', { targets: [subject] }],
  outline: (subject) => ['read', { targets: [subject], outline: true }],
  critiques: (subject) => ['check', { targets: [subject] }],
  hierarchy: (target) => ['hierarchy', { target }],
  senders: (query) => ['search', { query, kind: 'senders' }],
  implementors: (query) => ['search', { query, kind: 'implementors' }],
  references: (query) => ['search', { query, kind: 'references' }],
};

const NAME = '[A-Za-z][\\w-]*';
const SUBJECT = `${NAME}(?:>>${NAME})?`;
/** Smalltalk's own `{{1. 2}. {3. 4}}` has neither shape, and stays text. */
const PLACEHOLDER = new RegExp(
  `(\\\\\\{\\{|\\{\\{ *(?:(?:${Object.keys(FACTS).join('|')}) +${SUBJECT}|${NAME}) *\\}\\})`,
);
const ROLE_OR_FENCE = /^(?:# +(user|assistant)[ \t]*|[ \t]*(`{3,}|~{3,}(?!~))[^`]*)$/i;

/** `names` are those of one argument, or of a class's and a selector's. */
interface Placeholder {
  kind?: string;
  names: string[];
}

export type Template = { role: Turn['role']; parts: (string | Placeholder)[] }[];

export function parseTemplate(body: string): Template {
  const template = turnsOf(body).map(({ role, text }) => ({ role, parts: text.split(PLACEHOLDER).map(partOf) }));
  if (placeholdersIn(template).filter(({ kind }) => kind).length > MOST_FACTS)
    throw new Refusal(`it asks for more than ${MOST_FACTS} facts. Leave the rest to the model's tools.`);
  return template;
}

export function argumentsIn(template: Template): string[] {
  return [...new Set(placeholdersIn(template).flatMap(({ names }) => names))];
}

/** The template is parsed already, so nothing in a value can become a placeholder or a turn. */
export async function fillIn(template: Template, args: Record<string, string>, call: Call): Promise<Turn[]> {
  let inquiry: Inquiry | undefined;
  let room = LONGEST_FILLING;
  const fill = async ({ kind, names }: Placeholder): Promise<string | Fact> => {
    if (!names.every((name) => Object.hasOwn(args, name))) return '';
    const subject = names.map((name) => args[name]).join('>>');
    room -= subject.length;
    if (room < 0)
      throw new UsageError(
        `The values would fill more than ${count(LONGEST_FILLING, 'character')}. Give shorter ones.`,
      );
    const request = kind && FACTS[kind]?.(subject);
    if (!request) return subject;
    inquiry ??= await Inquiry.open(call);
    return { tool: request[0], text: (await inquiry.ask(...request)).text };
  };
  const turns: Turn[] = [];
  for (const { role, parts } of template) {
    const filled: Turn['parts'] = [];
    for (const part of parts) filled.push(typeof part === 'string' ? part : await fill(part));
    if (filled.some((part) => typeof part !== 'string' || part.trim())) turns.push({ role, parts: filled });
  }
  return turns;
}

/** Text before the first heading is the user's. A heading inside a code block is text. */
function turnsOf(body: string): { role: Turn['role']; text: string }[] {
  const turns = [{ role: 'user' as Turn['role'], rows: [] as string[] }];
  let openFence: string | undefined;
  for (const row of body.split('\n')) {
    const [, role, fence] = ROLE_OR_FENCE.exec(row) ?? [];
    if (role && !openFence) turns.push({ role: role.toLowerCase() as Turn['role'], rows: [] });
    else turns.at(-1)?.rows.push(row);
    if (fence && !openFence) openFence = fence;
    else if (openFence && fence?.startsWith(openFence)) openFence = undefined;
  }
  return turns.map(({ role, rows }) => ({ role, text: rows.join('\n').trim() })).filter(({ text }) => text);
}

/** Splitting leaves the placeholders at the odd indices. */
function partOf(text: string, index: number): string | Placeholder {
  if (index % 2 === 0) return text;
  if (text.startsWith('\\')) return '{{';
  const words = text.slice(2, -2).trim().split(/ +/);
  return { names: (words.pop() as string).split('>>'), kind: words[0] };
}

function placeholdersIn(template: Template): Placeholder[] {
  return template.flatMap(({ parts }) => parts.filter((part) => typeof part !== 'string'));
}
