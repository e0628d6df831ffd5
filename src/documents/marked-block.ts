import { Refusal } from '../support/errors.ts';
import { appendParagraph, cutParagraph, endedLike, lineAt, splice } from './text.ts';

/** A marker is a comment on a line of its own: Markdown's, or that of a .gitignore. */
const MARKER = /(?<=^|\uFEFF)[ \t]*(?:<!--|#)[ \t]*pharo-agent:(begin|end)\b.*/gm;
/** Markers in a closed code block are the user's example of ours. */
const CODE_BLOCK = /^ {0,3}(`{3,}|~{3,})[^`\r\n]*$[\s\S]*?^ {0,3}\1/gm;

interface Span {
  start: number;
  end: number;
}

/** Our block in a file that is otherwise the user's. Markers that do not pair up are refused. */
export function findBlock(path: string, text: string): Span | undefined {
  const markers = [...text.replace(CODE_BLOCK, (code) => code.replace(/./g, '-')).matchAll(MARKER)];
  const [first, second] = markers;
  if (!first) return undefined;
  const kinds = markers.map(([, kind]) => kind).join(' ');
  if (second && kinds === 'begin end') return { start: first.index, end: second.index + second[0].length };
  const places = markers.map((marker) => `${marker[1]} on line ${lineAt(text, marker.index)}`).join(', ');
  const fault = /^(begin end ?)+$/.test(kinds)
    ? `there ${markers.length / 2} times (${places}). Delete all but one.`
    : `broken (its markers: ${places}). Delete what is left of it, markers included.`;
  throw new Refusal(`${path}:${lineAt(text, first.index)}: the pharo-agent block is ${fault}`);
}

/** A new block goes last, unless it is to go `first`. */
export function withBlock(path: string, text: string, content: string[], place?: 'first'): string {
  const comment = (words: string): string => (path.endsWith('.gitignore') ? `# ${words}` : `<!-- ${words} -->`);
  const block = [comment('pharo-agent:begin'), ...content, comment('pharo-agent:end')].join('\n');
  const span = findBlock(path, text);
  if (span) return splice(text, span.start, span.end, endedLike(text, block));
  const start = Number(text.startsWith('\uFEFF'));
  return place === 'first' ? splice(text, start, start, endedLike(text, `${block}\n\n`)) : appendParagraph(text, block);
}

export function withoutBlock(path: string, text: string): string {
  const span = findBlock(path, text);
  return span ? cutParagraph(text, span.start, span.end) : text;
}
