export function count(number: number, noun: string, plural = `${noun}s`): string {
  // The first use of a locale costs a process 15 ms.
  return `${String(number).replace(/\B(?=(\d{3})+$)/g, ',')} ${number === 1 ? noun : plural}`;
}

/** The first few items, and how many more there are. */
export function listSome(items: readonly string[], limit = 5): string {
  const more = items.length - limit;
  return items.slice(0, limit).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

export function indent(text: string, by = '  '): string {
  return text.replace(/^(?=.)/gm, by);
}

type Part = string | false | null | undefined;

/** Joins the parts that have something to say, one to a line. */
export function lines(...parts: (Part | Part[])[]): string {
  return parts.flat().filter(Boolean).join('\n');
}

/** A title with its items indented below it, or nothing where there are none. */
export function section(title: string, items: readonly string[], limit = Infinity): string {
  if (items.length === 0) return '';
  const more = items.length > limit && `… and ${items.length - limit} more`;
  return lines(`${title}:`, indent(lines(items.slice(0, limit), more)));
}

/** A Markdown code block. Rewrite patterns hold backticks, so the fence is longer than any run of them. */
export function fenced(text: string, language = 'text'): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return text && `${fence}${language}\n${text}\n${fence}`;
}

export function duration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < 120_000) return `${Number((milliseconds / 1000).toFixed(1))} s`;
  const minutes = Math.round(milliseconds / 60_000);
  return minutes < 120 ? `${minutes} min` : `${Math.round(minutes / 60)} h`;
}

export function megabytes(bytes: number): string {
  return `${(bytes / 2 ** 20).toFixed(bytes < 10 * 2 ** 20 ? 1 : 0)} MB`;
}

/** Code-point order, as Pharo sorts names. */
export function byName(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function toLf(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

/** At most `limit` long, with an ellipsis where it was cut. */
export function clip(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/\p{Surrogate}$/u, '')}…`;
}

/** A pattern that matches just this text. */
export function literalPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** In local time, to the minute. The first use of a locale's formats would cost more than most commands do. */
export function minuteOf(date: Date): string {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');
}
