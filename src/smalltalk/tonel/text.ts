import { isBlank } from '../ston/reader.ts';

export type LineEnd = '\n' | '\r\n' | '\r';

/** Pharo's separators, for a regular expression. `\s` would take a no-break space too. */
export const BLANKS = '[ \\t\\r\\n\\f]{0,9999}';

/** For text that has LF line ends. */
export function withLineEnds(text: string, lineEnd: LineEnd): string {
  return lineEnd === '\n' ? text : text.replaceAll('\n', lineEnd);
}

export function lineEndOf(text: string): LineEnd {
  return (/\r\n?|\n/.exec(text)?.[0] ?? '\n') as LineEnd;
}

export function skipBlanks(text: string, offset: number): number {
  let end = offset;
  while (isBlank(text.charCodeAt(end))) end++;
  return end;
}

/** Pharo's reader drops the blanks before a closing delimiter, and one line end before those. */
export function trimLastLine(text: string): string {
  let end = text.length;
  while (isBlank(text.charCodeAt(end - 1))) {
    if (text[--end] === '\n') break;
  }
  return text.slice(0, end);
}

/** Names a character that cannot be seen in the rest of a line, which would make any other message a riddle. */
export function invisibleCharacterAfter(text: string, offset: number): string | undefined {
  const line = matchAt(/[^\r\n]{0,200}/y, text, offset)?.[0] ?? '';
  const code = /(?![ \t\f])[\p{Cc}\p{Cf}\p{Z}]/u.exec(line)?.[0].codePointAt(0);
  if (code === undefined) return undefined;
  return `This line has the invisible character U+${code.toString(16).toUpperCase().padStart(4, '0')}. Remove it`;
}

/** What a sticky pattern matches at `offset`. */
export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}
