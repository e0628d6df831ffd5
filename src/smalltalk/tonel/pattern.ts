import { isBlank } from '../ston/reader.ts';
import { parseMethod } from '../syntax/parser.ts';
import { SmalltalkSyntaxError } from '../syntax/syntax-error.ts';
import { readMethodText } from './method.ts';
import { skipBlanks } from './text.ts';

/** The two parts of a method's source between which Tonel puts ` [`. What comes before the pattern is dropped. */
export interface SplitSource {
  pattern: string;
  body: string;
}

const LEADING_COMMENT = /^\s*(?:"[^"]*")+\s*/;
const PLAIN_PATTERN = /^[+\-/\\*~<>=@,%|&?!]*[\p{L}\d_\s:]+$/u;
const WANTS_ARGUMENT = ':+-/\\*~<>=@,%|&?!';

/** Splits where Pharo's writer does. Where that gives a file that cannot be read, it splits at the pattern's end. */
export function splitSource(source: string, selector: string): SplitSource {
  const split = splitByWords(source, selector);
  if (split && (PLAIN_PATTERN.test(split.pattern) || readsBack(split))) return split;
  try {
    const { start, patternEnd } = parseMethod(source);
    return { pattern: source.slice(start, patternEnd), body: source.slice(patternEnd) };
  } catch (error) {
    if (!(error instanceof SmalltalkSyntaxError)) throw error;
    // Source that does not parse can still be shown.
    return split ?? { pattern: source, body: '' };
  }
}

/** Pharo takes whole words, ended by a blank or a period, until it has every keyword and the last argument. */
function splitByWords(source: string, selector: string): SplitSource | undefined {
  const start = LEADING_COMMENT.exec(source)?.[0].length ?? skipBlanks(source, 0);
  let end = start;
  for (const keyword of selector.split(/(?<=:)/)) {
    end = source.indexOf(keyword, end);
    if (end < 0) return undefined;
    end += keyword.length;
  }
  end = endOfWord(source, end);
  while (WANTS_ARGUMENT.includes(source.charAt(end - 1))) {
    const next = endOfWord(source, skipBlanks(source, end));
    if (next === end) return undefined;
    end = next;
  }
  return { pattern: source.slice(start, end), body: source.slice(end) };
}

function endOfWord(source: string, offset: number): number {
  let end = offset;
  while (end < source.length && source[end] !== '.' && !isBlank(source.charCodeAt(end))) end++;
  return end;
}

function readsBack({ pattern, body }: SplitSource): boolean {
  try {
    return !pattern.includes('[') && readMethodText(`${pattern} [${body}\n]`, 0).source === pattern + body;
  } catch (error) {
    if (error instanceof SmalltalkSyntaxError) return false;
    throw error;
  }
}
