const ESCAPES: Record<string, string> = {
  '\b': '\\b',
  '\t': '\\t',
  '\n': '\\n',
  '\f': '\\f',
  '\r': '\\r',
  "'": "\\'",
  '\\': '\\\\',
};

export function writeString(text: string): string {
  return `'${text.replace(/['\\\p{Cc}]/gu, (character) => ESCAPES[character] ?? unicodeEscape(character))}'`;
}

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`;
}

/** Tonel quotes more symbols than STON needs to. */
export function writeSymbol(name: string): string {
  return `#${/^[A-Za-z][A-Za-z\d]*$/.test(name) ? name : writeString(name)}`;
}

/** A list of values that are already written, one to a line. `indent` is that of the line on which it opens. */
export function writeList(elements: readonly string[], indent = ''): string {
  if (elements.length === 0) return '[ ]';
  return `[\n${elements.map((element) => `${indent}\t${element}`).join(',\n')}\n${indent}]`;
}

export function writeEntry(key: string, writtenValue: string): string {
  return `${writeSymbol(key)} : ${writtenValue}`;
}

/** A map of entries that are already written. A lone entry stays on one line. */
export function writeMap(entries: readonly string[]): string {
  if (entries.length <= 1) return ['{', ...entries, '}'].join(' ');
  return `{\n\t${entries.join(',\n\t')}\n}`;
}
