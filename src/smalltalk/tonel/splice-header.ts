import { type ClassDefinition, differingFields } from '../../code/definition.ts';
import { entryAt, type StonMapNode, textOf } from '../ston/reader.ts';
import { writeEntry } from '../ston/writer.ts';
import type { Edit } from '../syntax/edits.ts';
import { type ClassKey, type Header, KEYS, LIST_KEYS } from './header.ts';
import { hasSlots } from './stored.ts';
import type { TonelStyle } from './style.ts';
import { keywordOf, writeClassValue, writeComment } from './writer.ts';

/** What turns the header of `before` into that of the stored class `after`. Other keys keep their text. */
export function headerReplacements(
  text: string,
  header: Header,
  [before, after]: [ClassDefinition, ClassDefinition],
  style: TonelStyle,
): Edit[] {
  const differing: string[] = differingFields(before, after);
  if (differing.includes('package') || differing.includes('tag')) differing.push('package', 'tag', 'category');
  if (hasSlots(before) !== hasSlots(after)) differing.push(...LIST_KEYS);
  const replacements = differing.includes('comment') ? [commentReplacement(header, after.comment)] : [];
  const order: readonly ClassKey[] = KEYS[keywordOf(after)];
  const changesKind = before.isTrait !== after.isTrait;
  if (changesKind) {
    replacements.push({ start: header.start, end: header.start + header.keyword.length, text: keywordOf(after) });
  }

  const map = new MapSplice(text, header.map);
  // The two kinds order their keys differently, so all but the name are written anew.
  if (changesKind) for (const key of KEYS.Class.slice(1)) map.remove(key);
  const keys = order.filter((key) => key !== 'name' && (changesKind || differing.includes(key)));
  for (const key of keys) {
    const value = writeClassValue(after, key, styleAt(header, key, style));
    if (value === undefined) map.remove(key);
    else map.put(key, value, order.slice(0, order.indexOf(key)));
  }
  return [...replacements, ...map.replacements];
}

/** Some headers mix symbols and strings, so a name is spelled as the one that it replaces. */
function styleAt({ map }: Header, key: ClassKey, style: TonelStyle): TonelStyle {
  const old = key === 'category' || key === 'superclass' ? entryAt(map, key)?.value : undefined;
  return old?.kind === 'symbol' || old?.kind === 'string'
    ? { ...style, version: old.kind === 'symbol' ? 1 : 2 }
    : style;
}

function commentReplacement({ comment, start }: Header, text: string): Edit {
  if (comment && text) return { start: comment.start, end: comment.end, text: writeComment(text) };
  return { start: comment?.start ?? start, end: start, text: text && `${writeComment(text)}\n` };
}

/** Edits to a map whose `#name` stays. New keys must be put in their order. */
class MapSplice {
  readonly replacements: Edit[] = [];
  private readonly map: StonMapNode;
  private readonly separator: string;
  /** Where each key that stays or is new ends, in the old text. */
  private readonly ends = new Map<string | undefined, number>();

  constructor(text: string, map: StonMapNode) {
    this.map = map;
    const [first, second] = map.entries;
    const gap = first && second ? text.slice(first.value.end, second.key.start) : '\n\t';
    this.separator = /[\r\n]/.test(gap) ? `,\n${gap.split(/[\r\n]/).at(-1)}` : ', ';
    for (const { key, value } of map.entries) this.ends.set(textOf(key), value.end);
  }

  put(key: string, value: string, earlierKeys: readonly string[]): void {
    if (this.ends.has(key)) {
      for (const entry of this.map.entries.filter((each) => textOf(each.key) === key)) {
        this.replacements.push({ start: entry.value.start, end: entry.value.end, text: value });
      }
      return;
    }
    const end = this.ends.get(earlierKeys.findLast((earlier) => this.ends.has(earlier))) as number;
    this.replacements.push({ start: end, end, text: this.separator + writeEntry(key, value) });
    this.ends.set(key, end);
  }

  /** An entry goes with the comma on the side of `#name`, so that no two removals want the same comma. */
  remove(key: string): void {
    const { entries } = this.map;
    const nameIndex = entries.findIndex((entry) => textOf(entry.key) === 'name');
    this.ends.delete(key);
    entries.forEach((entry, index) => {
      if (textOf(entry.key) !== key) return;
      const start = index > nameIndex ? entries[index - 1]?.value.end : entry.key.start;
      const end = index > nameIndex ? entry.value.end : entries[index + 1]?.key.start;
      this.replacements.push({ start: start as number, end: end as number, text: '' });
    });
  }
}
