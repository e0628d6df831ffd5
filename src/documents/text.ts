import { Refusal } from '../support/errors.ts';

export function lineEndOf(text = ''): string {
  return /\r?\n/.exec(text)?.[0] ?? '\n';
}

/** `text` with the line ends that `file` has. */
export function endedLike(file: string | undefined, text: string): string {
  return text.replace(/\r?\n/g, lineEndOf(file));
}

export function splice(text: string, start: number, end: number, replacement = ''): string {
  return text.slice(0, start) + replacement + text.slice(end);
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

/** Adds a paragraph at the end, so that `cutParagraph` gives back the same bytes. A missing last line end stays missing. */
export function appendParagraph(text: string, paragraph: string): string {
  if (text === '') return `${paragraph}\n`;
  const end = text.replace(/\r*\n?$/, '').length;
  return splice(text, end, end, endedLike(text, `\n\n${paragraph}`));
}

/** Takes out whole lines, and the blank line that set them apart. `end` is before the last one's line end. */
export function cutParagraph(text: string, start: number, end: number): string {
  const gap = /(?:\r?\n){1,2}$/.exec(text.slice(Math.max(0, start - 4), start))?.[0];
  return gap
    ? splice(text, start - gap.length, end)
    : text.slice(0, start) + text.slice(end).replace(/^(\r?\n){1,2}/, '');
}

export function syntaxRefusal(path: string, text: string, line: number, cause: string): Refusal {
  const conflict = text.search(/^<{7}/m);
  return conflict >= 0
    ? new Refusal(`${path}:${lineAt(text, conflict)}: git conflict markers. Resolve them.`)
    : new Refusal(`${path}:${line}: ${cause}. Mend the file.`);
}
