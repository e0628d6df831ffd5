import type { Agent } from '../support/sandbox.ts';

/** Calls a tool that is not advertised, as an agent does. */
export function use(agent: Agent, name: string, args: Record<string, unknown> = {}) {
  return agent.text('tool_call', { name, arguments: args });
}

export function stackIn(answer: string) {
  return found(/\bs\d+-[a-z]{3}\b/, answer)[0];
}

/** The handle at the end of the first line that starts with some text. */
export function objectIn(answer: string, start = '') {
  const line = answer.split('\n').find((each) => each.trimStart().startsWith(start));
  return found(/\bo\d+-[a-z]{3}\b/, line ?? answer)[0];
}

/** The marked frame: its name, and the expression that it stands at. */
export function positionIn(answer: string) {
  const [, name, text] = found(/^> \d+ (.*?) (?:src\/\S+|line \d+) {2}(.*)$/m, answer);
  return `${name}: ${text}`;
}

function found(pattern: RegExp, answer: string) {
  const match = pattern.exec(answer);
  if (!match) throw new Error(`No ${pattern} in:\n${answer}`);
  return match;
}
