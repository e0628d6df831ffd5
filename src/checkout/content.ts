import { isUtf8 } from 'node:buffer';
import { hash } from 'node:crypto';
import { readFileSync, type Stats } from 'node:fs';
import type { TonelProblem } from '../smalltalk/tonel/reader.ts';
import { messageOf } from '../support/errors.ts';

export const MAX_FILE_BYTES = 16 * 1024 * 1024;

/** What a file holds. A BOM stays in the text. */
export interface Content {
  text: string;
  stamp: string;
  /** Why the text is not the file's true text. */
  fault?: TonelProblem;
}

export function readContent(path: string, stats: Stats): Content {
  if (stats.size > MAX_FILE_BYTES) {
    return unread(`large ${stats.size}`, 'too-large', 'The file is larger than 16 MB, and was not read. Split it up');
  }
  try {
    const bytes = readFileSync(path);
    const content = { text: bytes.toString('utf8'), stamp: hash('sha1', bytes, 'base64url') };
    if (isUtf8(bytes)) return content;
    const message = 'The file is not UTF-8. Save it again in that encoding';
    const offset = content.text.indexOf('\uFFFD');
    return { ...content, fault: { severity: 'error', rule: 'encoding', message, offset } };
  } catch (error) {
    return unread(UNREADABLE, 'unreadable', `The file cannot be read: ${messageOf(error)}`);
  }
}

/** The stamp of a file that could not be opened. That may pass with no change to the file. */
export const UNREADABLE = 'unreadable';

function unread(stamp: string, rule: string, message: string): Content {
  return { text: '', stamp, fault: { severity: 'error', rule, message, offset: 0 } };
}
