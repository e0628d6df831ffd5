import { styleText } from 'node:util';
import { toLf } from '../../support/text.ts';

export type Style = Extract<Parameters<typeof styleText>[0], string>;
export type Paint = (style: Style, text: string) => string;

/** Control characters, and those that reorder a line or hide in it. */
const UNPRINTABLE = /(?![\n\t])[\p{Cc}\u2028-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu;

/** Text from a model, a tool or a file, with nothing left in it that a terminal would obey. */
export function printable(text: string): string {
  return toLf(text).replace(UNPRINTABLE, (character) => {
    const code = character.codePointAt(0) as number;
    return code < 32 ? String.fromCharCode(0x2400 + code) : `<U+${code.toString(16).toUpperCase().padStart(4, '0')}>`;
  });
}

/** What it paints is made printable first. */
export function painterFor(stream: NodeJS.WriteStream): Paint {
  const hasColours = stream.isTTY && stream.hasColors();
  return (style, text) => (hasColours && text ? styleText(style, printable(text)) : printable(text));
}

export function paintDiff(diff: string, paint: Paint): string {
  const styleOf = (line: string): Style =>
    line.startsWith('===') ? 'bold' : line.startsWith('+') ? 'green' : line.startsWith('-') ? 'red' : 'dim';
  return printable(diff).replace(/^.+$/gm, (line) => paint(styleOf(line), line));
}

/** JSON escapes only the first 32 control characters by itself. */
export function printableJson(value: object): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value, null, 2).replace(UNPRINTABLE, (character) => character.split('').map(escaped).join(''));
}
