import type { Side } from '../../code/definition.ts';
import { toLf } from '../../support/text.ts';
import type { MethodNode } from '../syntax/ast.ts';
import { parseMethod, parseTonelMethod, skipTonelMethod } from '../syntax/parser.ts';
import { SmalltalkSyntaxError } from '../syntax/syntax-error.ts';
import { NAME } from './header.ts';
import { BLANKS, matchAt, skipBlanks, trimLastLine } from './text.ts';

/** `Cart class >> `: its span runs to the first character of the pattern. */
export interface Owner {
  className: string;
  side: Side;
  start: number;
  end: number;
}

const OWNER = new RegExp(`(${NAME})(?:[ \\t]{1,9999}(class|classSide|classTrait))?${BLANKS}>>${BLANKS}`, 'uy');

export function readOwner(text: string, start: number): Owner | undefined {
  const found = matchAt(OWNER, text, start);
  if (!found) return undefined;
  return { className: found[1] as string, side: found[2] ? 'class' : 'instance', start, end: start + found[0].length };
}

/** Where `pattern [ body ]` lies in a text. The pattern lacks the one space that Tonel puts before the bracket. */
export interface MethodLayout {
  patternStart: number;
  patternEnd: number;
  openBracket: number;
  closeBracket: number;
}

export interface MethodText {
  layout: MethodLayout;
  source: string;
  /** Its offsets are in the text where it starts at the pattern, and else in the source. */
  node: MethodNode;
}

/** Reads `pattern [ body ]`, whose source is the pattern and the body joined. */
export function readMethodText(text: string, patternStart: number): MethodText {
  try {
    const { method, openBracket, closeBracket } = parseTonelMethod(text, patternStart);
    if (skipBlanks(text, method.patternEnd) < openBracket && skipTonelMethod(text, openBracket) !== closeBracket) {
      throw new SmalltalkSyntaxError(
        'Pharo cannot find the ] for this [. Put the [ right after the pattern',
        openBracket,
      );
    }
    const layout = layoutOf(text, patternStart, openBracket, closeBracket);
    return { layout, source: sourceIn(text, layout), node: method };
  } catch (error) {
    const joined = error instanceof SmalltalkSyntaxError && readJoined(text, patternStart, error.offset);
    if (joined) return joined;
    throw error;
  }
}

/** Pharo's writer may put the bracket in the middle of an expression, as in `pair{1 [. 2}`, and its reader copes. */
function readJoined(text: string, patternStart: number, faultOffset: number): MethodText | undefined {
  const header = matchAt(/[^[\r\n]* \[/y, text, patternStart);
  const openBracket = patternStart + (header?.[0].length ?? 0) - 1;
  const closeBracket = header && faultOffset <= openBracket ? skipTonelMethod(text, openBracket) : undefined;
  if (closeBracket === undefined) return undefined;
  const layout = layoutOf(text, patternStart, openBracket, closeBracket);
  const source = sourceIn(text, layout);
  try {
    const node = parseMethod(source);
    const isGlued = skipBlanks(source, node.patternEnd) === node.patternEnd;
    return isGlued ? { layout, source, node } : undefined;
  } catch {
    return undefined;
  }
}

function layoutOf(text: string, patternStart: number, openBracket: number, closeBracket: number): MethodLayout {
  const patternEnd = text[openBracket - 1] === ' ' ? openBracket - 1 : openBracket;
  return { patternStart, patternEnd, openBracket, closeBracket };
}

/** The source that Pharo's reader gives to the image, but with LF line ends. */
export function sourceIn(text: string, { patternStart, patternEnd, openBracket, closeBracket }: MethodLayout): string {
  return toLf(text.slice(patternStart, patternEnd)) + trimLastLine(toLf(text.slice(openBracket + 1, closeBracket)));
}

/** Whether joining makes one word of two, as in `size [items size]`, which Pharo reads as `sizeitems size`. */
export function runsTogether(text: string, { patternEnd, openBracket }: MethodLayout): boolean {
  return /^[\p{L}\d_]{2}$/u.test(`${text[patternEnd - 1]}${text[openBracket + 1]}`);
}

/** Maps an offset in a method's source back into the text that it was read from. */
export function offsetInText(text: string, layout: MethodLayout, sourceOffset: number): number {
  let offset = layout.patternStart;
  for (let passed = 0; passed < sourceOffset && offset < layout.closeBracket; passed++) {
    offset += text.startsWith('\r\n', offset) ? 2 : 1;
    if (offset === layout.patternEnd) offset = layout.openBracket + 1;
  }
  return offset;
}
