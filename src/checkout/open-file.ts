import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Definition, MethodDefinition } from '../code/definition.ts';
import { factsOf } from '../smalltalk/syntax/facts.ts';
import { parseMethod } from '../smalltalk/syntax/parser.ts';
import { LineIndex, type Position } from '../smalltalk/syntax/position.ts';
import { SmalltalkSyntaxError } from '../smalltalk/syntax/syntax-error.ts';
import { offsetInText, sourceIn } from '../smalltalk/tonel/method.ts';
import { type Content, readContent } from './content.ts';
import type { UseKind } from './mentions.ts';
import { detailsOf, type IndexedMethod, positionOf, type Summary, summarize } from './summary.ts';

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
  private lineTexts: string[] | undefined;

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

  linesUsing(method: IndexedMethod, name: string, kind: UseKind): Line[] {
    const source = sourceIn(this.text, method.layout);
    try {
      const uses = factsOf(parseMethod(source))[`${kind}s`].filter((use) => use.name === name);
      return this.linesAt(
        method,
        source,
        uses.map(({ offset }) => offset),
      );
    } catch (error) {
      // In a broken file, a method may parse in place and not once it is cut out.
      if (error instanceof SmalltalkSyntaxError) return this.linesAt(method, source, [0]);
      throw error;
    }
  }

  /** The pattern must be global. */
  linesMatching(method: IndexedMethod, pattern: RegExp): Line[] {
    const source = sourceIn(this.text, method.layout);
    return this.linesAt(
      method,
      source,
      [...source.matchAll(pattern)].map(({ index }) => index),
    );
  }

  private linesAt({ layout }: IndexedMethod, source: string, sourceOffsets: number[]): Line[] {
    if (sourceOffsets.length === 0) return [];
    this.lineTexts ??= this.text.split(/\r\n?|\n/);
    const sourceLines = new LineIndex(source);
    const linesBefore = this.lines().lineAt(layout.patternStart) - 1;
    const numbers = new Set(sourceOffsets.map((offset) => linesBefore + sourceLines.lineAt(offset)));
    return [...numbers].map((line) => ({ line, text: this.lineTexts?.[line - 1]?.trim() ?? '' }));
  }

  private lines(): LineIndex {
    this.lineIndex ??= new LineIndex(this.text);
    return this.lineIndex;
  }
}
