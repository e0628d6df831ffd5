import { diffArrays } from 'diff';

/** Comments, strings and characters whole, then words, runs of operators, and anything else singly. */
const TOKEN = /(\s*)("[^"]*"|'[^']*'|\$[\s\S]|[\p{L}\d_]+(?::(?!=))?|:=|[-+/\\*~<>=@,%&?!]+|\S)/gu;

export interface Token {
  /** The white space before it. */
  space: string;
  text: string;
  start: number;
  end: number;
}

export function tokensOf(source: string): Token[] {
  return [...source.matchAll(TOKEN)].map(({ 0: whole, 1: space = '', 2: text = '', index }) => ({
    space,
    text,
    start: index + space.length,
    end: index + whole.length,
  }));
}

export function isSame(a: Token, b: Token): boolean {
  return a.text === b.text;
}

export function isComment({ text }: Token): boolean {
  return text.startsWith('"');
}

/** Each old token that stays, and the new one that it is. */
export function twinsOf(before: Token[], after: Token[]): Map<Token | undefined, Token> {
  const twins = new Map<Token | undefined, Token>();
  let [inOld, inNew] = [0, 0];
  for (const { added, removed, count } of diffArrays(before, after, { comparator: isSame })) {
    if (removed) inOld += count;
    else if (added) inNew += count;
    else for (let index = 0; index < count; index++) twins.set(before[inOld++], after[inNew++] as Token);
  }
  return twins;
}
