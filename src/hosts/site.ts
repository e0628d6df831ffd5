import type { Before, Document } from '../documents/document.ts';
import { newBefore } from '../documents/document.ts';
import { JsonDocument } from '../documents/json-document.ts';
import { withBlock, withoutBlock } from '../documents/marked-block.ts';
import { endedLike } from '../documents/text.ts';
import { Draft } from './draft.ts';
import { type InitRecord, newRecord, readRecord } from './record.ts';

/** A config file, and how its host reads it. */
export interface ConfigFile<D extends Document = Document> {
  path: string;
  parse(text: string, before: Before): D;
  /** Each clone has its own, so the shared record says nothing of it. */
  isPrivate?: boolean;
}

export function jsonFile(path: string, { allowsComments = false, isPrivate = false } = {}): ConfigFile<JsonDocument> {
  return { path, isPrivate, parse: (text, before) => new JsonDocument(path, text, before, allowsComments) };
}

/** A project that is being set up, taken down or inspected: its files, and the record of what is ours in them. */
export class Site {
  readonly draft: Draft;
  readonly record: InitRecord;
  readonly hasRecord: boolean;
  /** The record was deleted, so what looks like ours is taken for ours. */
  isOrphan = false;
  /** For the user to read. */
  readonly notes: string[] = [];

  constructor(root: string) {
    this.draft = new Draft(root);
    const record = readRecord(this.draft);
    this.hasRecord = record !== undefined;
    this.record = record ?? newRecord();
  }

  get root(): string {
    return this.draft.root;
  }

  beforeOf(path: string): Before {
    const name = this.draft.resolve(path);
    this.record.before[name] ??= newBefore();
    return this.record.before[name];
  }

  open<D extends Document>(file: ConfigFile<D>, before = file.isPrivate ? newBefore() : this.beforeOf(file.path)): D {
    return file.parse(this.draft.read(file.path) ?? '', before);
  }

  edit<D extends Document>(file: ConfigFile<D>, work: (document: D) => void): void {
    const before = file.isPrivate ? newBefore() : this.beforeOf(file.path);
    const old = this.draft.read(file.path);
    const document = this.open(file, before);
    const start = document.text;
    const wasEmptyObject = before.empty[''] !== undefined;
    work(document);
    if (document.text === start) return;
    // The braces of a new file are ours.
    if (!old?.trim()) delete before.empty[''];
    this.#save(file.path, before, document.text, document.isBlank && !wasEmptyObject);
  }

  putBlock(path: string, content: string[], place?: 'first'): void {
    this.#save(path, this.beforeOf(path), withBlock(path, this.draft.read(path) ?? '', content, place), false);
  }

  removeBlock(path: string): void {
    const old = this.draft.read(path) ?? '';
    const text = withoutBlock(path, old);
    if (text !== old) this.#save(path, this.beforeOf(path), text, text.trim() === '');
  }

  /** A file that has nothing left goes back to what it was: blank, or not there. */
  #save(path: string, before: Before, text: string, isSpent: boolean): void {
    const old = this.draft.read(path);
    if (old?.trim() === '') before.blank = old.replaceAll('\r\n', '\n');
    this.draft.write(path, isSpent ? before.blank && endedLike(old, before.blank) : text);
    if (isSpent) delete before.blank;
  }
}
