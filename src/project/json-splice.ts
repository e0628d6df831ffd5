import { isDeepStrictEqual } from 'node:util';
// Its main file loads its parts in a way that no bundler can follow.
import { applyEdits, modify } from 'jsonc-parser/lib/esm/main.js';

type Json = Record<string, unknown>;

export function isObject(value: unknown): value is Json {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Makes a JSON text hold `value`, and rewrites only the members that differ. */
export function withValue(text: string, value: Json): string {
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { eol, insertSpaces: indent[0] === ' ', tabSize: indent.length };
  let result = text.trim() === '' ? `{}${eol}` : text;
  const visit = (path: string[], was: unknown, now: unknown): void => {
    if (isDeepStrictEqual(was, now)) return;
    if (isObject(was) && isObject(now) && Object.keys(now).length > 0) {
      for (const key of Object.keys({ ...now, ...was })) visit([...path, key], own(was, key), own(now, key));
      return;
    }
    const getInsertionIndex = (keys: string[]): number => (path.join() === 'version' ? 0 : keys.length);
    result = applyEdits(result, modify(result, path, now, { formattingOptions, getInsertionIndex }));
  };
  visit([], JSON.parse(result), value);
  // Of a key that is there twice, the library edits the first and a reader takes the last.
  const isRight = isDeepStrictEqual(JSON.parse(result), JSON.parse(JSON.stringify(value)));
  return isRight ? result : `${JSON.stringify(value, null, indent)}\n`.replaceAll('\n', eol);
}

export function own(object: unknown, key: string): unknown {
  return isObject(object) && Object.hasOwn(object, key) ? object[key] : undefined;
}
