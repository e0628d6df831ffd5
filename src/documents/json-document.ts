import { isDeepStrictEqual } from 'node:util';
import {
  type ArrayNode,
  type DocumentNode,
  type ElementNode,
  evaluate,
  type MemberNode,
  type Node,
  type ObjectNode,
  parse,
  type Token,
  type ValueNode,
} from '@humanwhocodes/momoa';
import { messageOf, Refusal } from '../support/errors.ts';
import type { Before } from './document.ts';
import { Document, type KeyPath } from './document.ts';
import { endedLike, lineAt, splice, syntaxRefusal } from './text.ts';

type Container = ObjectNode | ArrayNode;
type Child = MemberNode | ElementNode;

const startOf = ({ loc }: Node | Token): number => loc.start.offset;
const endOf = ({ loc }: Node | Token): number => loc.end.offset;
const childrenOf = (node: Container): Child[] => (node.type === 'Object' ? node.members : node.elements);

/** JSON, or JSONC where the host takes that. A deletion is the exact inverse of an insertion. */
export class JsonDocument extends Document {
  readonly #allowsComments: boolean;
  #text = '';
  #tree!: DocumentNode;

  constructor(path: string, text: string, before: Before, allowsComments = false) {
    super(path, before);
    this.#allowsComments = allowsComments;
    this.#load(text.trim() === '' ? endedLike(text, '{}\n') : text);
    this.#container([], 'Object');
  }

  get text(): string {
    return this.#text;
  }

  get isBlank(): boolean {
    return /^\s*\{\s*\}\s*$/.test(this.#text);
  }

  get(keys: KeyPath): unknown {
    const node = this.#find(keys);
    return node && evaluate(node);
  }

  /** The items of a list, which is empty where it is missing. */
  list(keys: KeyPath): unknown[] {
    return this.#container(keys, 'Array') ? (this.get(keys) as unknown[]) : [];
  }

  /** An index past a list's end appends. */
  set(keys: KeyPath, value: unknown): void {
    const node = this.#find(keys);
    if (node) {
      if (isDeepStrictEqual(evaluate(node), value)) return;
      this.respell(keys, this.#format(value, this.#indentAt(startOf(node))));
      return;
    }
    const [above, key] = [keys.slice(0, -1), keys.at(-1) as string | number];
    const isItem = typeof key === 'number';
    const parent = this.#container(above, isItem ? 'Array' : 'Object');
    if (parent) this.#insert(above, parent, isItem ? '' : `${JSON.stringify(key)}: `, value);
    else this.set(above, isItem ? [value] : { [key]: value });
  }

  /** An object or list that this empties goes too, unless it was there, empty, before us. */
  delete(keys: KeyPath): void {
    const node = this.#find(keys);
    if (!node) return;
    const above = keys.slice(0, -1);
    this.#cut(childrenOf(this.#find(above) as Container).find(({ value }) => value === node) as Child);
    if (!/^.\s*.$/.test(this.spelling(above) as string)) return;
    const empty = this.before.empty[above.join('/')];
    delete this.before.empty[above.join('/')];
    if (empty !== undefined) this.respell(above, empty);
    else if (above.length > 0) this.delete(above);
  }

  protected spelling(keys: KeyPath): string | undefined {
    const node = this.#find(keys);
    return node && this.#text.slice(startOf(node), endOf(node));
  }

  protected respell(keys: KeyPath, text: string): void {
    const node = this.#find(keys) as ValueNode;
    this.#load(splice(this.#text, startOf(node), endOf(node), endedLike(this.#text, text)));
  }

  #load(text: string): void {
    const options = this.#allowsComments ? ({ mode: 'jsonc', allowTrailingCommas: true } as const) : {};
    try {
      this.#tree = parse(text.replace(/^\uFEFF/, ' '), { ...options, tokens: true });
      this.#text = text;
    } catch (error) {
      const { line = 1, offset = 0 } = error as { line?: number; offset?: number };
      const isComment = !this.#allowsComments && /^\/[/*]/.test(text.slice(offset));
      const cause = isComment ? 'its host takes no comments' : messageOf(error).replace(/\.? \(\d+:\d+\)$/, '');
      throw syntaxRefusal(this.path, text, line, `not valid JSON (${cause})`);
    }
  }

  #find(keys: KeyPath): ValueNode | undefined {
    if (keys.length === 0) return this.#tree.body;
    const key = keys.at(-1);
    const parent = this.#container(keys.slice(0, -1), typeof key === 'number' ? 'Array' : 'Object');
    if (parent?.type !== 'Object') return parent?.elements[key as number]?.value;
    const [member, twin] = parent.members.filter(({ name }) => name.type === 'String' && name.value === key);
    if (twin) throw this.#refusal(twin, `"${keys.join('.')}" is there twice. Merge the two.`);
    return member?.value;
  }

  #container(keys: KeyPath, type: Container['type']): Container | undefined {
    const node = this.#find(keys);
    if (!node || node.type === type) return node as Container | undefined;
    const subject = keys.length > 0 ? `"${keys.join('.')}"` : 'the file';
    throw this.#refusal(node, `${subject} must be ${type === 'Array' ? 'a list' : 'an object'}. Mend the file.`);
  }

  #refusal(node: Node, cause: string): Refusal {
    return new Refusal(`${this.path}:${lineAt(this.#text, startOf(node))}: ${cause}`);
  }

  #insert(keys: KeyPath, parent: Container, label: string, value: unknown): void {
    const last = childrenOf(parent).at(-1);
    const outer = this.#indentAt(startOf(parent));
    const spelling = this.spelling(keys) as string;
    const next = last && this.#codeAfter(endOf(last));
    const hasComma = next?.type === 'Comma';
    if (last && !this.#text.slice(startOf(parent), startOf(last)).includes('\n')) {
      const [place, child] = [endOf(hasComma ? next : last), label + JSON.stringify(value)];
      this.#load(splice(this.#text, place, place, hasComma ? ` ${child},` : `, ${child}`));
      return;
    }
    const indent = last ? this.#indentAt(startOf(last)) : outer + this.#unit;
    const line = `\n${indent}${label}${this.#format(value, indent)}`;
    if (/^.\s*.$/.test(spelling)) {
      this.before.empty[keys.join('/')] = spelling.replaceAll('\r\n', '\n');
      this.respell(keys, `${spelling[0]}${line}\n${outer}${spelling.at(-1)}`);
      return;
    }
    // After any comment, which thus stays on the line that it speaks of.
    const end = startOf(parent) + spelling.slice(0, -1).replace(/(?:\r?\n\s*|[ \t]*)$/, '').length;
    const text = splice(this.#text, end, end, endedLike(this.#text, hasComma ? `${line},` : line));
    this.#load(last && !hasComma ? splice(text, endOf(last), endOf(last), ',') : text);
  }

  #cut(child: Child): void {
    const earlier = this.#tokens.filter((token) => endOf(token) <= startOf(child));
    const [previous, next] = [earlier.findLast(isCode), this.#codeAfter(endOf(child))];
    const comma = [next, previous].find((token) => token?.type === 'Comma');
    // Code that follows on the child's line must not end up inside the comment above it.
    const keepsLine = earlier.at(-1)?.type === 'LineComment' && !/^,?[ \t]*\r?\n/.test(this.#text.slice(endOf(child)));
    const gap = /(?:\r?\n\s*|[ \t]*)$/.exec(this.#text.slice(0, startOf(child)))?.[0] ?? '';
    const spans = [[startOf(child) - (keepsLine ? 0 : gap.length), endOf(child)] as const];
    if (comma) spans.push([startOf(comma), endOf(comma)]);
    this.#load(spans.sort(([a], [b]) => b - a).reduce((text, [start, end]) => splice(text, start, end), this.#text));
  }

  get #tokens(): Token[] {
    return this.#tree.tokens ?? [];
  }

  #codeAfter(offset: number): Token | undefined {
    return this.#tokens.find((token) => startOf(token) >= offset && isCode(token));
  }

  #indentAt(offset: number): string {
    return /^[ \t]*/.exec(this.#text.slice(this.#text.lastIndexOf('\n', offset) + 1))?.[0] ?? '';
  }

  get #unit(): string {
    return /^[ \t]+(?=")/m.exec(this.#text)?.[0] ?? '  ';
  }

  /** A list of strings goes on one line, as formatters have it. */
  #format(value: unknown, indent: string): string {
    return JSON.stringify(value, null, this.#unit)
      .replace(/\[\n(?:\s*".*\n)+\s*\]/g, (list) => list.replace(/,\n\s*/g, ', ').replace(/\n\s*/g, ''))
      .replaceAll('\n', `\n${indent}`);
  }
}

function isCode({ type }: Token): boolean {
  return !type.endsWith('Comment');
}
