import { isDeepStrictEqual } from 'node:util';
import { evaluate, type MemberNode, type ObjectNode, parse } from '@humanwhocodes/momoa';

type Json = Record<string, unknown>;

/** Makes a JSON text hold `value`. Only the members that differ are rewritten, in the layout of their neighbours. */
export function withValue(text: string, value: Json): string {
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const between = (start: number, end?: number): string => text.slice(start, end);

  /** `gap` is the white space before the member that holds the value. */
  const written = (each: unknown, gap: string): string => {
    const margin = /\r?\n[ \t]*$/.exec(gap)?.[0];
    return margin ? JSON.stringify(each, null, step).replaceAll('\n', margin) : JSON.stringify(each);
  };

  const member = ({ loc, value: node }: MemberNode, now: unknown, gap: string): string => {
    const name = between(loc.start.offset, node.loc.start.offset);
    if (isDeepStrictEqual(evaluate(node), now)) return between(loc.start.offset, loc.end.offset);
    const isKept = node.type === 'Object' && node.members.length > 0 && isObject(now);
    return name + (isKept ? object(node, now) : written(now, gap));
  };

  const object = ({ members, loc }: ObjectNode, now: Json): string => {
    const keys = members.map(({ name }) => evaluate(name) as string);
    const gaps = members.map((each) => /\s*$/.exec(between(loc.start.offset, each.loc.start.offset))?.[0] ?? '');
    const kept = members.flatMap((each, index) => {
      const [key = '', gap = ''] = [keys[index], gaps[index]];
      return Object.hasOwn(now, key) ? gap + member(each, now[key], gap) : [];
    });
    const gap = (gaps.at(-1) ?? '').replace(/^\s*?(?=\r?\n[ \t]*$)/, '');
    const added = Object.entries(now)
      .filter(([key]) => !keys.includes(key))
      .map(([key, each]) => `${gap}${JSON.stringify(key)}: ${written(each, gap)}`);
    const parts = [...kept, ...added];
    return parts.length === 0
      ? '{}'
      : `{${parts.join(',')}${between(members.at(-1)?.loc.end.offset ?? 0, loc.end.offset)}`;
  };

  const body = text.trim() === '' ? undefined : parse(text).body;
  if (body?.type !== 'Object' || body.members.length === 0) return written(value, eol) + eol;
  return between(0, body.loc.start.offset) + object(body, value) + between(body.loc.end.offset);
}

function isObject(value: unknown): value is Json {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
