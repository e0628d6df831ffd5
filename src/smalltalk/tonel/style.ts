import { entryAt } from '../ston/reader.ts';
import type { TonelFile } from './reader.ts';
import { type LineEnd, lineEndOf } from './text.ts';

/** Version 1 writes names as symbols, 2 as strings, and 3 adds `#package` and `#tag`. */
export type TonelVersion = 1 | 2 | 3;

export interface TonelStyle {
  version: TonelVersion;
  lineEnd: LineEnd;
  /** A setting lets version 3 leave `#category` out of a class. */
  omitsCategory?: boolean;
}

export const DEFAULT_STYLE: TonelStyle = { version: 3, lineEnd: '\n' };

/** Versions 2 and 3 differ only in classes and traits, so other files with strings count as 3. */
export function styleOf({ header, text }: TonelFile): TonelStyle {
  const lineEnd = lineEndOf(text);
  if (!header) return { version: 3, lineEnd };
  if (entryAt(header.map, 'package')) return { version: 3, lineEnd, omitsCategory: !entryAt(header.map, 'category') };
  if (entryAt(header.map, 'name')?.value.kind === 'symbol') return { version: 1, lineEnd };
  return { version: entryAt(header.map, 'category') ? 2 : 3, lineEnd };
}
