import type { Prompt, PromptArgument } from '../prompts/prompt.ts';
import { UsageError } from '../support/errors.ts';

const QUOTED = /^"([^"]*)"(?=\s|$)/;
/** `Cart`, `Cart class` or `Cart class>>`, where a selector follows. */
const OWNER = /^(\S+?(?: class)?)(?:\s*>>\s*(?=\S)|\s+(?!class\b))/;

export interface PromptLine {
  values: Record<string, string>;
  /** The argument that the line ends in, and what it has so far. */
  last?: { argument: PromptArgument; typed: string };
}

export function usageOfPrompt(name: string, { arguments: args }: Prompt): string {
  const words = args.map(({ name, required, choices }) => {
    const word = choices?.join('|') ?? name;
    return required ? `<${word}>` : `[${word}]`;
  });
  return [`/${name}`, ...words].join(' ');
}

/**
 * Reads what follows a prompt's name. Words fill the arguments in order, and the last takes all that is left;
 * after them, `name=` starts a value that runs to the next one. Double quotes keep a value together.
 */
export function readPromptLine(
  { name, arguments: args }: Pick<Prompt, 'name' | 'arguments'>,
  text: string,
): PromptLine {
  const { head, named } = splitAtNames(text, args);
  const open = args.filter((each) => !named.has(each));
  const values = new Map<PromptArgument, string>();
  let rest = head.trimStart();
  if (open.length === 0 && rest !== '') throw new UsageError(`/${name} has no use for "${rest.trim()}".`);
  for (const [index, argument] of open.entries()) {
    const next = open[index + 1];
    const isOwner = next?.name === 'selector';
    const [taken = rest, value = rest] =
      (next && (QUOTED.exec(rest) ?? (isOwner ? OWNER.exec(rest) : /^(\S+)\s/.exec(rest)))) ?? [];
    values.set(argument, value);
    if (taken === rest && !/\s$/.test(rest)) break;
    rest = rest.slice(taken.length).trimStart();
  }
  const all = [...values, ...named];
  const [argument, typed = ''] = all.at(-1) ?? [];
  return {
    values: Object.fromEntries(all.map(([{ name }, value]) => [name, value.trim().replace(/^"([^"]*)"$/, '$1')])),
    last: argument && { argument, typed },
  };
}

function splitAtNames(text: string, args: PromptArgument[]): { head: string; named: Map<PromptArgument, string> } {
  const marks = [...text.matchAll(/"[^"]*"|(?<=^|\s)([\w-]+)=/g)].flatMap(({ 0: mark, 1: word, index }) => {
    const argument = args.find(({ name }) => name === word);
    return argument ? { argument, start: index, end: index + mark.length } : [];
  });
  const named = marks.map(({ argument, end }, index) => [argument, text.slice(end, marks[index + 1]?.start)] as const);
  return { head: text.slice(0, marks[0]?.start), named: new Map(named) };
}
