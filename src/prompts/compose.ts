import { fenced, lines } from '../support/text.ts';
import { ANSWER_LIMIT, cutTo } from '../tools/pipeline.ts';
import type { Fact } from './inquiry.ts';
import type { PromptMessage } from './prompt.ts';

/** The words of a prompt file are its author's and are never cut, so its facts get at least this. */
const LEAST_ROOM = 4000;
/** Below this, a fact would be all note and no text. */
const LEAST_SHARE = 300;

export interface Turn {
  role: PromptMessage['role'];
  parts: (string | Fact)[];
}

type Paragraph = string | Fact | false | undefined;

/** A turn with an empty line between the paragraphs that have something to say. */
export function turn(role: Turn['role'], ...paragraphs: (Paragraph | Paragraph[])[]): Turn {
  const said = paragraphs.flat().filter((each): each is string | Fact => Boolean(each));
  return { role, parts: said.flatMap((each, index) => (index > 0 ? ['\n\n', each] : each)) };
}

/** Fits the turns into the answer budget. Short facts stay whole, and the long ones share what is left. */
export function compose(turns: Turn[]): PromptMessage[] {
  const parts = turns.flatMap((each) => each.parts);
  const facts = parts.filter((part) => typeof part !== 'string');
  const whole = parts.reduce((sum, part) => sum + render(part).length, 0);
  const framing = whole - facts.reduce((sum, { text }) => sum + text.length, 0);
  let room = Math.max(ANSWER_LIMIT - framing, LEAST_ROOM);
  const fitted = new Map<string | Fact, Fact>();
  for (const [index, fact] of facts.toSorted((a, b) => a.text.length - b.text.length).entries()) {
    const share = Math.max(Math.floor(room / (facts.length - index)), LEAST_SHARE);
    const text = cutTo(fact.text, share, () => `The ${fact.tool} tool shows the rest.`);
    fitted.set(fact, { ...fact, text });
    room -= text.length;
  }
  return turns.map(({ role, parts: own }) => ({
    role,
    content: { type: 'text', text: join(own.map((part) => fitted.get(part) ?? part)) },
  }));
}

/** A fact is a code block, which needs lines of its own. */
function join(parts: Turn['parts']): string {
  const said = parts.filter((part) => part !== '');
  return said.reduce<string>((text, part, index) => {
    const next = render(part);
    const isAtFact = index > 0 && (typeof part !== 'string' || typeof said[index - 1] !== 'string');
    return isAtFact && !text.endsWith('\n') && !next.startsWith('\n') ? `${text}\n${next}` : text + next;
  }, '');
}

function render(part: string | Fact): string {
  if (typeof part === 'string') return part;
  return lines(part.title && `## ${part.title}`, fenced(part.text, part.tool === 'read' ? 'smalltalk' : 'text'));
}
