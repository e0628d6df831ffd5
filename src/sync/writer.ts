import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Checkout, StaleChange } from '../checkout/checkout.ts';
import { type FileEdit, writeEdits } from '../checkout/write.ts';
import type { Change } from '../code/change.ts';
import { checkoutChanges, type Draft, type Entry, Journal } from '../journal/journal.ts';
import type { Project } from '../project/project.ts';
import { messageOf, Refusal } from '../support/errors.ts';
import { readStored } from '../support/json-file.ts';
import { withLock } from '../support/lock.ts';
import { moveFile } from '../support/replace-file.ts';
import { GitGate } from './git.ts';

const INTENT_FORMAT = 1;
const PREPARE_ATTEMPTS = 10;

/** Written before the first file, so that whoever comes next can finish a write that was killed half way. */
interface Intent {
  number: number;
  draft: Draft;
  edits: FileEdit[];
}

export interface Written {
  entry: Entry;
  files: string[];
}

/** The only way that a change set reaches the checkout and the journal: one writer at a time, and after git. */
export class ProjectWriter {
  readonly journal: Journal;
  readonly git: GitGate;
  readonly #project: Project;
  readonly #intentPath: string;

  constructor(project: Project) {
    this.#project = project;
    this.journal = new Journal(project);
    this.git = new GitGate(project.root);
    this.#intentPath = join(this.journal.directory, 'intent.json');
  }

  /** Refuses what `write` would refuse, and writes nothing. */
  async check(checkout: Checkout, draft: Draft, { isRefreshed = false } = {}): Promise<FileEdit[]> {
    const changes = checkoutChanges(draft);
    if (changes.length === 0) return [];
    const hasWaited = await this.git.requireSettled();
    if (hasWaited || !isRefreshed) await checkout.refresh();
    const edits = await prepareAfresh(checkout, changes);
    this.git.refuseUnmerged(edits.map(({ path }) => path));
    return edits;
  }

  /** Splices the checkout's share of the changes in, and journals them all. `checked` saves splicing twice. */
  async write(checkout: Checkout, draft: Draft, checked?: FileEdit[]): Promise<Written> {
    const prepared = checked ?? (await this.check(checkout, draft));
    return this.#locked(async () => {
      const isCurrent = prepared.every((edit) => this.#holds(edit.path, edit.before)) && !this.git.isLocked;
      const edits = isCurrent ? prepared : await this.check(checkout, draft);
      try {
        if (edits.length > 0) {
          this.#declare({ number: this.journal.position + 1, draft, edits });
          checkout.write(edits);
        }
        return { entry: this.journal.append(draft), files: edits.map(({ path }) => path) };
      } catch (error) {
        this.#rollBack(edits);
        throw new Refusal(`Nothing was changed, because a file could not be written: ${messageOf(error)}`);
      } finally {
        rmSync(this.#intentPath, { force: true });
      }
    });
  }

  /** Journals changes that need no file written. `draftOf` runs under the lock, and may find nothing to record. */
  record(draftOf: () => Draft | undefined): Promise<Entry | undefined> {
    return this.#locked(() => {
      const draft = draftOf();
      return draft && this.journal.append(draft);
    });
  }

  /** Finishes a write whose process died, if there is one. */
  async recover(): Promise<void> {
    if (!existsSync(this.#intentPath)) return;
    await this.git.settle();
    await this.#locked(() => {});
  }

  #locked<T>(work: () => T | Promise<T>): Promise<T> {
    return withLock(join(this.#project.stateDirectory, 'writer'), () => {
      this.#finishIntent();
      return work();
    });
  }

  #declare(intent: Intent): void {
    const partial = `${this.#intentPath}.partial`;
    mkdirSync(this.journal.directory, { recursive: true });
    writeFileSync(partial, JSON.stringify({ version: INTENT_FORMAT, ...intent }));
    moveFile(partial, this.#intentPath);
  }

  /** A write that had not begun was never acknowledged, and is dropped. A file that has since moved on is left. */
  #finishIntent(): void {
    if (!existsSync(this.#intentPath)) return;
    const { number, draft, edits } = readStored<Intent>(this.#intentPath, INTENT_FORMAT) as Intent;
    if (this.journal.position < number && edits.some((edit) => this.#holds(edit.path, edit.after))) {
      writeEdits(
        this.#project.root,
        edits.filter((edit) => this.#holds(edit.path, edit.before)),
      );
      this.journal.append(draft);
    }
    rmSync(this.#intentPath);
  }

  #rollBack(edits: FileEdit[]): void {
    const written = edits.filter((edit) => this.#holds(edit.path, edit.after));
    writeEdits(
      this.#project.root,
      written.map(({ path, before, after }) => ({ path, before: after, after: before })),
    );
  }

  #holds(path: string, text: string | null): boolean {
    const file = join(this.#project.root, path);
    return (existsSync(file) ? readFileSync(file, 'utf8') : null) === text;
  }
}

/** Another writer may have changed other methods of a file since the last refresh, which is no reason to refuse. */
async function prepareAfresh(checkout: Checkout, changes: Change[]): Promise<FileEdit[]> {
  for (let attempt = 1; ; attempt++) {
    const { generation } = checkout;
    try {
      return checkout.prepare(changes);
    } catch (error) {
      if (!(error instanceof StaleChange) || attempt === PREPARE_ATTEMPTS) throw error;
      await checkout.refresh();
      if (checkout.generation === generation) throw error;
    }
  }
}
