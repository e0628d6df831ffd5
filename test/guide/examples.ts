// What the guide's pages claim, as data. A page's code blocks run in order on the example project. Their kinds are:
// - `smalltalk`: code up to ` >>> `, then its printString, `raises` and an error's class, or `does not compile`.
// - `tonel`: given to edit, or with a path after it saved as that file. It brings no critique, and its tests pass.
// - `tool`: a tool's name and its arguments as JSON, then lines of `>>> ` and a part of the answer.
import type { GuidePage } from '../../src/guide/pages.ts';

export type Example = { place: string } & (
  | { kind: 'expression'; code: string; result: string }
  | { kind: 'tonel'; text: string; file?: string }
  | { kind: 'tool'; name: string; args: Record<string, unknown>; parts: string[] }
);

export const DOES_NOT_COMPILE = 'does not compile';

const BLOCK = /^```(.*)\n([\s\S]*?)^```$/gm;

/** Throws where any line of any code block would be left unchecked. */
export function examplesOf({ name, text }: GuidePage): Example[] {
  if (/```|^~~~|^(?: {4}|\t)/m.test(proseOf(text))) throw new Error(`${name} has code outside a plain fenced block`);
  return [...text.matchAll(BLOCK)].flatMap(({ 1: info = '', 2: body = '', index }): Example[] => {
    const first = text.slice(0, index).split('\n').length + 1;
    const placeAt = (offset: number) => `${name}.md:${first + offset}`;
    const [language, file] = info.split(' ');
    if (language === 'tonel') return [{ kind: 'tonel', place: placeAt(0), text: body, file }];
    if (info === 'smalltalk') return expressionsIn(body.split('\n'), placeAt);
    if (info === 'tool') return callsIn(body.trimEnd().split('\n'), placeAt);
    throw new Error(`${placeAt(-1)}: nothing runs a block of "${info}"`);
  });
}

function expressionsIn(lines: string[], placeAt: (offset: number) => string): Example[] {
  const examples: Example[] = [];
  let pending = '';
  for (const [offset, line] of lines.entries()) {
    const [, code, result] = /^(.*) >>> (.+?)(?: {2}"[^"]*")?$/.exec(line) ?? [];
    if (result) examples.push({ kind: 'expression', place: placeAt(offset), code: (pending + code).trim(), result });
    pending = result ? '' : `${pending}${line}\n`;
  }
  if (pending.trim()) throw new Error(`${placeAt(lines.length - 2)}: this code has no result`);
  return examples;
}

function callsIn(lines: string[], placeAt: (offset: number) => string): Example[] {
  const calls: Extract<Example, { kind: 'tool' }>[] = [];
  for (const [offset, line] of lines.entries()) {
    const [, name, json] = /^(\w+) (\{.*\})$/.exec(line) ?? [];
    if (name && json) calls.push({ kind: 'tool', place: placeAt(offset), name, args: JSON.parse(json), parts: [] });
    else if (line.startsWith('>>> ') && calls.length > 0) calls.at(-1)?.parts.push(line.slice(4));
    else throw new Error(`${placeAt(offset)}: this is neither a call nor a part of its answer`);
  }
  const unchecked = calls.find(({ parts }) => parts.length === 0);
  if (unchecked) throw new Error(`${unchecked.place}: this call has no answer`);
  return calls;
}

export function proseOf(text: string): string {
  return text.replace(BLOCK, '');
}

export function codeSpansIn(text: string): string[] {
  return [...text.matchAll(/`([^`\n]+)`/g)].map(([, span]) => span as string);
}

/** The rows of the table of invented selectors. */
export function inventionsIn({ text }: GuidePage) {
  return [...text.matchAll(/^\| `(.+?)` +\|(.+)\|(.+)\|$/gm)].map(([, receiver = '', invented = '', real = '']) => ({
    receiver,
    invented: codeSpansIn(invented),
    real: codeSpansIn(real),
  }));
}
