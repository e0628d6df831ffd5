import {
  type ClassDefinition,
  type Definition,
  keyOf,
  type MethodDefinition,
  sameDefinition,
} from '../code/definition.ts';
import { caretAt } from '../smalltalk/syntax/position.ts';
import { definitionsOf, readTonel, type TonelFile } from '../smalltalk/tonel/reader.ts';
import { spliceTonel } from '../smalltalk/tonel/splicer.ts';
import { asStored } from '../smalltalk/tonel/stored.ts';
import type { ClassSideWord } from '../smalltalk/tonel/writer.ts';
import { Refusal } from '../support/errors.ts';
import { MAX_FILE_BYTES } from './content.ts';

/** One class, trait or extension file while a change set is worked into it. */
export class Draft {
  /** Where the file is now. A new file is nowhere. */
  readonly origin: string | undefined;
  readonly file: TonelFile;
  /** What the file holds now, by key. */
  readonly held: ReadonlyMap<string, Definition>;
  /** Where the file is to be. */
  path: string;
  packageName: string;
  /** The class that it is to define instead of its own, or null where that class is removed. */
  definition: ClassDefinition | null | undefined;
  readonly methods = new Map<string, MethodDefinition | null>();
  classSideWord: ClassSideWord | undefined;

  constructor(path: string, packageName: string, text: string, isNew: boolean) {
    this.origin = isNew ? undefined : path;
    this.file = readTonel(text, packageName);
    this.held = new Map(definitionsOf(this.file).map((definition) => [keyOf(definition), definition]));
    this.path = path;
    this.packageName = packageName;
  }

  get isExtension(): boolean {
    return this.file.header?.keyword === 'Extension';
  }

  get isChanged(): boolean {
    return this.origin === undefined || this.definition !== undefined || this.methods.size > 0;
  }

  /** What the file is to hold, by key. Methods that no change names go wherever the file goes. */
  intended(): Map<string, Definition> {
    const intended = new Map<string, Definition>();
    for (const [key, definition] of this.held) {
      if (definition.kind === 'method') intended.set(key, { ...definition, package: this.packageName });
      else if (this.definition !== null) intended.set(key, this.definition ?? definition);
    }
    for (const [key, method] of this.methods) {
      if (method) intended.set(key, method);
      else intended.delete(key);
    }
    return intended;
  }

  /** The new text, which is sure to read back as intended, or null where nothing is left in the file. */
  finish(): string | null {
    const intended = this.intended();
    if (intended.size === 0) return null;
    const { methods, classSideWord } = this;
    const text = this.file.header
      ? spliceTonel(this.file, { definition: this.definition ?? undefined, methods, classSideWord })
      : this.file.text;
    const fault = faultIn(text, this.packageName, intended);
    if (fault) throw new Refusal(`Nothing was written, because ${this.path} would not read back. ${fault}`);
    return text;
  }
}

function faultIn(text: string, packageName: string, intended: Map<string, Definition>): string | undefined {
  if (Buffer.byteLength(text) > MAX_FILE_BYTES) return 'It would be larger than 16 MB.';
  if (/\p{Cs}/u.test(text)) return 'It would hold half of a surrogate pair, which UTF-8 cannot store.';
  const file = readTonel(text, packageName);
  const error = file.problems.find(({ severity }) => severity === 'error');
  if (error) return `${error.message}:\n${caretAt(text, error.offset)}`;
  const found = new Map(definitionsOf(file).map((definition) => [keyOf(definition), definition]));
  for (const [key, definition] of intended) {
    if (!isStoredAs(definition, found.get(key))) return `${key} would come out differently. Check its source.`;
    found.delete(key);
  }
  const [extra] = found.keys();
  return extra && `It would also define ${extra}.`;
}

/** Whether a file that holds `stored` holds this definition, as far as Tonel can. */
export function isStoredAs(definition: Definition | null, stored: Definition | undefined): boolean {
  return sameDefinition(definition, stored) || (!!definition && sameDefinition(asStored(definition), stored));
}
