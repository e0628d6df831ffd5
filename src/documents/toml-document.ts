import { isDeepStrictEqual } from 'node:util';
import { type AST, getStaticTOMLValue, parseTOML } from 'toml-eslint-parser';
import { messageOf, Refusal } from '../support/errors.ts';
import type { Before } from './document.ts';
import { Document, isTable, type KeyPath } from './document.ts';
import { appendParagraph, cutParagraph, endedLike, splice, syntaxRefusal } from './text.ts';

const LINE_WIDTH = 100;

/** TOML. It writes plain keys, tables of them, and values that JSON spells in the same way. */
export class TomlDocument extends Document {
  #text = '';
  #tree!: AST.TOMLProgram;

  constructor(path: string, text: string, before: Before) {
    super(path, before);
    try {
      this.#load(text);
    } catch (error) {
      const { lineNumber = 1 } = error as { lineNumber?: number };
      throw syntaxRefusal(path, text, lineNumber, `not valid TOML (${messageOf(error)})`);
    }
  }

  get text(): string {
    return this.#text;
  }

  get isBlank(): boolean {
    return this.#text.trim() === '';
  }

  get(keys: KeyPath): unknown {
    const all: unknown = getStaticTOMLValue(this.#tree);
    return keys.reduce((value, key) => (isTable(value) ? value[key] : undefined), all);
  }

  set(keys: KeyPath, value: unknown): void {
    if (isDeepStrictEqual(this.get(keys), value)) return;
    try {
      if (this.#pair(keys)) this.respell(keys, format(value));
      else if (isTable(value)) this.#addTable(keys, value);
      else this.#addPair(keys, value);
    } catch {
      throw new Refusal(
        `${this.path}: ${keys.join('.')} cannot be added, because ${keys.slice(0, -1).join('.')} is not written as a [table]. Make it one.`,
      );
    }
  }

  /** Comments stay, except those on the very lines that go. */
  delete(keys: KeyPath): void {
    const isBelow = (path: KeyPath): boolean => keys.every((key, index) => path[index] === key);
    const doomed = [
      ...this.#pairs().flatMap(({ path, pair }) => (isBelow(path) ? [{ range: pair.range, isHeader: false }] : [])),
      ...this.#tables().flatMap(({ resolvedKey, range, key }) =>
        isBelow(resolvedKey) ? [{ range: [range[0], key.range[1]], isHeader: true }] : [],
      ),
    ] as { range: AST.Range; isHeader: boolean }[];
    let text = this.#text;
    for (const { range, isHeader } of doomed.sort((a, b) => b.range[0] - a.range[0])) {
      const start = text.slice(0, range[0]).replace(/[ \t]*$/, '').length;
      const end = endOfLine(text, range[1]);
      const gap = /\r?\n$/.exec(text.slice(0, start))?.[0];
      if (isHeader) text = cutParagraph(text, start, end);
      else if (gap) text = splice(text, start - gap.length, end);
      else text = text.slice(0, start) + text.slice(end).replace(/^\r?\n/, '');
    }
    this.#load(text);
  }

  protected spelling(keys: KeyPath): string | undefined {
    const pair = this.#pair(keys);
    return pair && this.#text.slice(...pair.value.range);
  }

  protected respell(keys: KeyPath, text: string): void {
    const { value } = this.#pair(keys) as AST.TOMLKeyValue;
    this.#load(splice(this.#text, ...value.range, endedLike(this.#text, text)));
  }

  #load(text: string): void {
    this.#tree = parseTOML(text.replace(/^\uFEFF/, ' '));
    this.#text = text;
  }

  #tables(): AST.TOMLTable[] {
    return this.#tree.body[0].body.filter((node) => node.type === 'TOMLTable');
  }

  #pairs(): { path: KeyPath; pair: AST.TOMLKeyValue }[] {
    return this.#tree.body[0].body.flatMap((node) => {
      const [above, pairs] = node.type === 'TOMLTable' ? [node.resolvedKey, node.body] : [[], [node]];
      return pairs.map((pair) => ({ path: [...above, ...getStaticTOMLValue(pair.key)], pair }));
    });
  }

  #pair(keys: KeyPath): AST.TOMLKeyValue | undefined {
    return this.#pairs().find(({ path }) => isDeepStrictEqual(path, keys))?.pair;
  }

  #addTable(keys: KeyPath, table: Record<string, unknown>): void {
    const rows = Object.entries(table).map(([key, value]) => `${key} = ${format(value)}`);
    this.#load(appendParagraph(this.#text, [`[${keys.join('.')}]`, ...rows].join('\n')));
  }

  #addPair(keys: KeyPath, value: unknown): void {
    const row = `${keys.at(-1)} = ${format(value)}`;
    const table = this.#tables().find(({ resolvedKey }) => isDeepStrictEqual(resolvedKey, keys.slice(0, -1)));
    if (keys.length > 1 && !table) throw new Error('There is no such table.');
    // A file's first line may name its schema.
    const directive = /^\uFEFF?#:/.test(this.#text) ? this.#tree.comments[0] : undefined;
    const last = table ?? this.#tree.body[0].body.findLast((node) => node.type === 'TOMLKeyValue') ?? directive;
    const place = last ? endOfLine(this.#text, last.range[1]) : Number(this.#text.startsWith('\uFEFF'));
    this.#load(splice(this.#text, place, place, endedLike(this.#text, last ? `\n${row}` : `${row}\n`)));
  }
}

function endOfLine(text: string, offset: number): number {
  return offset + text.slice(offset).search(/\r?\n|$/);
}

function format(value: unknown): string {
  if (!Array.isArray(value)) return JSON.stringify(value);
  const items = value.map(format);
  if (items.join(', ').length < LINE_WIDTH) return `[${items.join(', ')}]`;
  const rows: string[] = [];
  for (const item of items) {
    const row = rows.pop() ?? ' ';
    rows.push(...(row.trim() && row.length + item.length > LINE_WIDTH ? [row, `  ${item},`] : [`${row} ${item},`]));
  }
  return `[\n${rows.join('\n')}\n]`;
}
