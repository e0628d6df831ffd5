import { type Change, isEffective, packagesOf } from '../code/change.ts';
import { type Definition, keyOf } from '../code/definition.ts';
import { type Reference, referenceKey } from '../code/target.ts';
import { caretAt, positionAt } from '../smalltalk/syntax/position.ts';
import { asStored } from '../smalltalk/tonel/stored.ts';
import { Refusal } from '../support/errors.ts';
import { indent, lines } from '../support/text.ts';
import type { CodeBase } from '../workspace/code-base.ts';

/** A reason to refuse an edit. Its place is in the text that the caller wrote. */
export interface Objection {
  subject?: string;
  message: string;
  line?: number;
  column?: number;
  caret?: string;
}

/** Where a definition came from: the text, and how an offset in a method's source maps into it. */
export interface Provenance {
  text: string;
  offset?: number;
  offsetOf?(sourceOffset: number): number;
}

export class EditRefused extends Refusal {
  readonly objections: Objection[];

  constructor(objections: Objection[]) {
    super(objections.map(renderObjection).join('\n'));
    this.objections = objections;
  }
}

export function objectionAt(text: string, offset: number, message: string, subject?: string): Objection {
  return { subject, message, ...positionAt(text, offset), caret: caretAt(text, offset) };
}

/** With one colon at its end, which a keyword selector already has. */
export function asLabel(subject: string): string {
  return subject.endsWith(':') ? subject : `${subject}:`;
}

export function renderObjection({ subject, message, line, column, caret }: Objection): string {
  const where = [subject, line && `line ${line}, column ${column}`].filter(Boolean).join(', ');
  return lines(where ? `${asLabel(where)} ${message}` : message, caret && indent(caret));
}

/** The change set of one edit, as it is put together over a code base. */
export class Plan {
  readonly codeBase: CodeBase;
  readonly #existing = new Map<string, Definition | null>();
  readonly #planned = new Map<string, { after: Definition | null; provenance?: Provenance }>();

  constructor(codeBase: CodeBase) {
    this.codeBase = codeBase;
  }

  /** Looks up many definitions in one request, for `existing`, `current` and `set` to use. */
  async load(references: Reference[]): Promise<void> {
    const unknown = [...new Map(references.map((each) => [referenceKey(each), each]))].filter(
      ([key]) => !this.#existing.has(key),
    );
    const definitions = await this.codeBase.definitions(unknown.map(([, reference]) => reference));
    for (const [index, [key]] of unknown.entries()) this.#existing.set(key, definitions[index] ?? null);
  }

  /** As it would be after the edit so far. */
  current<R extends Reference>(reference: R): Extract<Definition, { kind: R['kind'] }> | null {
    const key = referenceKey(reference);
    const planned = this.#planned.get(key);
    return (planned ? planned.after : (this.#existing.get(key) ?? null)) as Extract<
      Definition,
      { kind: R['kind'] }
    > | null;
  }

  has(reference: Reference): boolean {
    return this.#planned.has(referenceKey(reference));
  }

  set(definition: Definition, provenance?: Provenance): void {
    const stored = asStored(definition);
    // Offsets in a source that Tonel had to adjust at its start no longer match the caller's text.
    const isShifted =
      stored.kind === 'method' &&
      definition.kind === 'method' &&
      !definition.source.startsWith(stored.source.trimEnd());
    this.#planned.set(keyOf(definition), { after: stored, provenance: isShifted ? undefined : provenance });
  }

  /** For a definition that the code base has, or that was loaded. */
  remove(definition: Definition): void {
    const key = keyOf(definition);
    if (!this.#existing.has(key)) this.#existing.set(key, definition);
    this.#planned.set(key, { after: null });
  }

  get changes(): Change[] {
    return [...this.#planned]
      .map(([key, { after }]) => ({ before: this.#existing.get(key) ?? null, after }))
      .filter(isEffective);
  }

  get plannedDefinitions(): Definition[] {
    return [...this.#planned.values()].flatMap(({ after }) => after ?? []);
  }

  /** A package that an edit creates belongs to the checkout. One that only the image has stays there. */
  get checkoutPackages(): string[] {
    if (!this.codeBase.checkout) return [];
    const ours = new Set(this.codeBase.projectPackages);
    return packagesOf(this.changes).filter((name) => ours.has(name) || this.#existing.get(`package ${name}`) === null);
  }

  /** Points into the caller's text where the definition came from there, else into the method's own source. */
  objection(definition: Definition, message: string, sourceOffset?: number): Objection {
    const subject = keyOf(definition);
    const { text, offset, offsetOf } = this.#planned.get(subject)?.provenance ?? {};
    if (sourceOffset !== undefined && definition.kind === 'method') {
      return text && offsetOf
        ? objectionAt(text, offsetOf(sourceOffset), message, subject)
        : objectionAt(definition.source, sourceOffset, message, subject);
    }
    return text && offset !== undefined ? { subject, message, ...positionAt(text, offset) } : { subject, message };
  }
}
