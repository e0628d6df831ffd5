import { isUtf8 } from 'node:buffer';
import { readFileSync, type Stats } from 'node:fs';
import { Refusal } from './errors.ts';
import { toLf } from './text.ts';

/** A person's text file that is meant for a model. `stats` are `lstat`'s. A refusal goes on from the file's name. */
export function readPlainFile(path: string, stats: Stats, largest: number): string {
  // A link in a cloned project could otherwise put any file of the user's into a prompt.
  if (!stats.isFile()) throw new Refusal('is a link or a folder. Make it a plain file.');
  if (stats.size > largest) throw new Refusal(`is too long: it has more than ${largest / 1000} kB. Shorten it.`);
  const bytes = readFileSync(path);
  if (!isUtf8(bytes) || bytes.includes(0)) throw new Refusal('is not text in UTF-8. Save it as that.');
  const text = toLf(new TextDecoder().decode(bytes));
  if (/^<{7} /m.test(text) && /^>{7} /m.test(text)) throw new Refusal('has git conflict markers. Resolve them.');
  return text;
}
