import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Definition, MethodDefinition, MethodReference } from '../code/definition.ts';
import { LineIndex, type Position } from '../smalltalk/syntax/position.ts';
import { offsetInText, sourceIn } from '../smalltalk/tonel/method.ts';
import { type Content, readContent } from './content.ts';
import { type UseKind, wordFor } from './mentions.ts';
import { detailsOf, type IndexedMethod, offsetsIn, positionOf, type Summary, summarize } from './summary.ts';

/** One line of a file, without the blanks around it. */
export interface Line {
  line: number;
  text: string;
}

export function contentAt(root: string, path: string): Content | undefined {
  try {
    return readContent(join(root, path), statSync(join(root, path)));
  } catch {
    return undefined;
  }
}

/** A file's text with a summary that is sure to describe it, even where it was saved after the last refresh. */
export class OpenFile {
  readonly summary: Summary;
  private readonly text: string;
  private lineIndex: LineIndex | undefined;

  constructor(known: Summary, content: Content) {
    this.summary = content.stamp === known.stamp ? known : summarize(known.path, known.package, content);
    this.text = content.text;
  }

  definitions(): Definition[] {
    if (this.summary.keyword === 'Package') return [{ kind: 'package', name: this.summary.package }];
    const { definition, methods } = detailsOf(this.summary);
    return [...(definition ? [definition] : []), ...methods.map((method) => this.definitionOf(method))];
  }

  definitionOf({ entry, layout }: IndexedMethod): MethodDefinition {
    const { file: _file, line: _line, ...method } = entry;
    return { ...method, source: sourceIn(this.text, layout) };
  }

  positionIn({ layout }: IndexedMethod, sourceOffset: number): Position {
    return positionOf(this.text, this.lines(), offsetInText(this.text, layout, sourceOffset));
  }

  linesUsing(method: MethodReference, name: string, kind: UseKind): Line[] {
    const offsets = offsetsIn(this.summary, method, wordFor(name, kind));
    return this.linesNumbered(offsets.map((offset) => this.lines().lineAt(offset)));
  }

  /** The pattern must be global. */
  linesMatching({ layout }: IndexedMethod, pattern: RegExp): Line[] {
    const source = sourceIn(this.text, layout);
    const matches = [...source.matchAll(pattern)];
    if (matches.length === 0) return [];
    const sourceLines = new LineIndex(source);
    const linesBefore = this.lines().lineAt(layout.patternStart) - 1;
    return this.linesNumbered(matches.map(({ index }) => linesBefore + sourceLines.lineAt(index)));
  }

  private linesNumbered(numbers: number[]): Line[] {
    return [...new Set(numbers)].map((line) => ({ line, text: this.lines().textOf(line).trim() }));
  }

  private lines(): LineIndex {
    this.lineIndex ??= new LineIndex(this.text);
    return this.lineIndex;
  }
}
