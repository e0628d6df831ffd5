import { Refusal } from '../support/errors.ts';
import { isTable, type KeyPath, newBefore } from './document.ts';
import { JsonDocument } from './json-document.ts';

/** Makes a JSON file's text hold `value`. Only the members that differ are rewritten. */
export function withValue(path: string, text: string, value: Record<string, unknown>): string {
  const document = new JsonDocument(path, text, newBefore());
  const update = (keys: KeyPath, now: unknown): void => {
    const was = document.get(keys);
    if (!isTable(was) || !isTable(now) || Object.keys(now).length === 0) {
      document.set(keys, now);
      return;
    }
    // Deleting comes last, since an object goes with its last member.
    for (const [key, each] of Object.entries(now)) update([...keys, key], each);
    for (const key of Object.keys(was)) if (!Object.hasOwn(now, key)) document.delete([...keys, key]);
  };
  try {
    update([], value);
    return document.text;
  } catch (error) {
    // A key that a merge has left twice has no one place to edit, so that file is written afresh.
    if (error instanceof Refusal) return withValue(path, '', value);
    throw error;
  }
}
