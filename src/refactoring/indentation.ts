// The formatter indents by its own rules, so the lines that it brings are lined up with those that the method has.
import type { Token } from './tokens.ts';

/** A token of the merged source. */
export interface Piece {
  /** Code of several lines is written for the indentation of its first. */
  text: string | ((indent: string) => string);
  /** The white space that the formatter put before it. */
  fresh: string;
  /** The old source's, where that has a say. */
  old: string | undefined;
}

/** Joins the pieces. A new line is indented like an old one of its level, or else one step from the line that it belongs to. */
export function joinIndented(pieces: Piece[], step: string, firstIndent = ''): string {
  const blocks = blocksOf(pieces);
  const levelOf = (index: number): string => `${blocks[index]}:${indentOf(pieces[index]?.fresh)}`;
  const levels = new Map<string, string>();
  for (const [index, { fresh, old }] of pieces.entries()) {
    const indent = indentOf(old);
    if (indent !== undefined && fresh.includes('\n') && !levels.has(levelOf(index))) levels.set(levelOf(index), indent);
  }
  /** The formatter's lines so far, each with the indentation of the line on which it has come to start. */
  const lines: { index: number; width: number; indent: string }[] = [];
  /** For each piece so far, the indentation of its line. */
  const indents: string[] = [];
  let [result, indent] = ['', firstIndent];
  for (const [index, { text, fresh, old }] of pieces.entries()) {
    const formatted = indentOf(fresh);
    const width = formatted === undefined ? undefined : widthOf(formatted);
    let space = old ?? fresh;
    if (old === undefined && width !== undefined) {
      const opening = blocks[index] ?? 0;
      const parent = lines.findLast((line) => line.index > opening && line.width < width);
      const own = levels.get(levelOf(index)) ?? deeper(parent?.indent ?? indents[opening] ?? '', step);
      levels.set(levelOf(index), own);
      space = withIndent(fresh, own);
    }
    indent = indentOf(space) ?? indent;
    if (width !== undefined) lines.push({ index, width, indent });
    indents.push(indent);
    result += space + (typeof text === 'string' ? text : text(indent));
  }
  return result;
}

/** One level of a method's indentation. */
export function stepOf(tokens: Token[]): string {
  return tokens.map(({ space }) => indentOf(space)).find(Boolean) ?? '\t';
}

export function widthOf(indent: string): number {
  return indent.replaceAll('\t', '    ').length;
}

/** An indentation with more added. Tabs stay ahead of the spaces that align. */
export function deeper(indent: string, more: string): string {
  const both = indent + more;
  return both.replaceAll(' ', '') + both.replaceAll('\t', '');
}

/** Undefined for white space within a line. */
export function indentOf(space: string | undefined): string | undefined {
  return space?.includes('\n') ? space.slice(space.lastIndexOf('\n') + 1) : undefined;
}

export function withIndent(space: string, indent: string): string {
  return space.slice(0, space.lastIndexOf('\n') + 1) + indent;
}

/** For each piece, where the block around it opens. */
function blocksOf(pieces: Piece[]): (number | undefined)[] {
  const open: number[] = [];
  return pieces.map(({ text }, index) => {
    const block = open.at(-1);
    if (text === '[') open.push(index);
    else if (text === ']') open.pop();
    return block;
  });
}
