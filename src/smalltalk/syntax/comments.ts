/** A comment, or else a string or a character, either of which may hold a double quote. */
const QUOTED = /"((?:[^"]|"")*)"|'[^']*'|\$./gs;

/** The text of each comment in some source. */
export function commentsIn(source: string): string[] {
  return [...source.matchAll(QUOTED)].flatMap(([, comment]) => comment ?? []);
}
