import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Change, subjectOf } from '../code/change.ts';
import { formatProblem, type Problem } from '../code/problem.ts';
import { imageOnlyChanges } from '../journal/journal.ts';
import { codeOf, messageOf } from '../support/errors.ts';
import { pathFrom } from '../support/paths.ts';
import { count, groupBy, listSome, section } from '../support/text.ts';
import { fileKeyOf } from '../sync/mirror.ts';
import type { Synchronizer } from '../sync/synchronizer.ts';
import { CritiqueReports } from './critique-reports.ts';
import { Intake } from './intake.ts';
import { Projector } from './projector.ts';
import { ReportFolder } from './report-folder.ts';
import { RepositoryReports } from './repository-reports.ts';
import { FolderTaken, SourceTree } from './source-tree.ts';

export interface MountOptions {
  path: string;
  projectRoot: string;
  notify(text: string): void;
  /** A file may have been edited. */
  onEvent(): void;
}

export interface MountState {
  path: string;
  /** Why nothing is projected. */
  fault?: string;
  errors: Problem[];
  unconfirmed: string[];
}

/**
 * An image as files: the source of everything that the checkout does not hold, and reports. It learns of changes from
 * the journal. Its owner makes one call at a time, and a folder that cannot be written only turns it off.
 */
export class Mount {
  readonly #options: MountOptions;
  readonly #tree: SourceTree;
  readonly #projector: Projector;
  readonly #intake: Intake;
  readonly #critiques: CritiqueReports;
  readonly #repositories: RepositoryReports;
  readonly #errors: ReportFolder;
  readonly #opened: Promise<unknown>;
  #fault: string | undefined;
  #following: { sync: Synchronizer; position: number; linked: string; lostAt: number } | undefined;
  #reportedErrors: string | undefined;

  constructor(options: MountOptions) {
    this.#options = options;
    this.#tree = new SourceTree(join(options.path, 'tonel'), options.onEvent);
    this.#projector = new Projector(this.#tree);
    this.#intake = new Intake(this.#tree, this.#projector);
    this.#critiques = new CritiqueReports(join(options.path, 'critiques'));
    this.#repositories = new RepositoryReports(join(options.path, 'repositories'));
    this.#errors = new ReportFolder(join(options.path, 'errors'));
    // The first scan runs while the VM starts.
    this.#opened = new Promise((resolve) => setTimeout(resolve, 20)).then(() =>
      this.#guarded(() => this.#tree.refresh()),
    );
  }

  get state(): MountState {
    const { path, projectRoot } = this.#options;
    const errors = this.#intake.errors.map((error) => ({
      ...error,
      file: pathFrom(projectRoot, error.file),
    }));
    return { path, fault: this.#fault, errors, unconfirmed: this.#intake.unconfirmed };
  }

  get packagesLeft(): number {
    return this.#projector.packagesLeft;
  }

  /** Takes every edit of a projected file into the image. `removals` answers those that wait for a yes or no. */
  async takeIn(sync: Synchronizer, removals?: 'confirm' | 'decline'): Promise<void> {
    await this.#opened;
    await this.#guarded(async () => {
      await this.#tree.refresh();
      if (this.#tree.edited.size > 0) this.#follow(sync);
      if (removals === 'decline') await this.#intake.decline(sync);
      await this.#intake.run(sync, removals === 'confirm');
      this.#reportErrors(sync);
    });
  }

  /** Compares every package with the image again, after a load that the journal does not have. */
  compareAgain(): void {
    this.#projector.restart();
  }

  /** Writes a little source, and answers whether there was any to write. */
  async projectSome(sync: Synchronizer): Promise<boolean> {
    await this.#opened;
    if (this.#tree.isBeingDeleted) return sleep(10, true);
    const step = async (): Promise<boolean> => {
      // A folder may have gone since the last call, and with it the watch on it.
      await this.#tree.refresh();
      if (this.#tree.isBeingDeleted) return true;
      this.#reportErrors(sync);
      return this.#projector.step(this.#follow(sync).link);
    };
    return (await this.#guarded(step)) ?? false;
  }

  async reportSome(sync: Synchronizer, capabilities: string[]): Promise<boolean> {
    const step = async (): Promise<boolean> => {
      const { link } = this.#follow(sync);
      if (capabilities.includes('repositories') && (await this.#repositories.step(sync, this.#tree.lostAt)))
        return true;
      return capabilities.includes('critiques') && this.#critiques.step(link);
    };
    return (await this.#guarded(step)) ?? false;
  }

  close(): void {
    this.#tree.close();
  }

  #follow(sync: Synchronizer): Synchronizer {
    const { link } = sync;
    const { journal } = link.parts.writer;
    const image = link.parts.folder;
    const last = this.#following;
    const now = { sync, position: journal.position, linked: link.packagesStamp, lostAt: this.#tree.lostAt };
    if (last?.sync !== sync || last.linked !== now.linked || last.lostAt !== now.lostAt) {
      this.#projector.restart();
      if (!last) this.#recallUnwritten(sync);
      this.#critiques.restart(journal.imageOnlyCode(image.id, image.state?.createdAt ?? 0));
    }
    for (const entry of last?.sync === sync ? journal.after(last.position) : []) {
      const own = entry.image === image.id ? imageOnlyChanges(entry) : [];
      // An extension in the checkout can take a method's place in one of Pharo's packages, which `own` then shows.
      this.#projector.note(own, entry.origin === 'file');
      this.#critiques.note(entry.changes, own, link);
      now.position = entry.number;
    }
    this.#following = now;
    return sync;
  }

  /** A file that was being edited when the last keeper ended lacks the image's changes since it was last written. */
  #recallUnwritten({ link }: Synchronizer): void {
    const { writer, folder: image } = link.parts;
    for (const [packageName, names] of this.#tree.edited) {
      for (const name of names) {
        const known = this.#tree.folder(packageName).files.get(name);
        if (!known) continue;
        const isOwn = (change: Change): boolean => fileKeyOf(subjectOf(change)) === `${packageName}/${known.className}`;
        for (const entry of writer.journal.imageOnlyEntries(image.id, known.position))
          this.#projector.note(imageOnlyChanges(entry).filter(isOwn), entry.origin === 'file');
      }
    }
  }

  #reportErrors(sync: Synchronizer): void {
    const errors = [...sync.state.errors, ...this.state.errors];
    const signature = `${this.#tree.lostAt} ${errors.map(formatProblem)}`;
    if (signature === this.#reportedErrors || this.#tree.isBeingDeleted) return;
    const byFile = groupBy(errors, ({ file }) => `${basename(dirname(file))}.${basename(file)}`);
    this.#errors.replaceAll(new Map([...byFile].map(([file, own]) => [file, own.map(formatProblem).join('\n')])));
    this.#reportedErrors = signature;
  }

  async #guarded<T>(work: () => Promise<T>): Promise<T | undefined> {
    if (this.#fault) return undefined;
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof FolderTaken || (error as NodeJS.ErrnoException).syscall)) throw error;
      // The folder was deleted under our hands. The next look at it projects it again.
      if (codeOf(error) === 'ENOENT') return void this.#options.onEvent();
      this.#fault = messageOf(error);
      this.close();
      this.#options.notify(
        `The image is not projected, because ${this.#options.path} cannot be written (${this.#fault}). ` +
          'Everything else works. Restart it with another mount root to have its files.',
      );
      return undefined;
    }
  }
}

/** What every answer says of a mount, for as long as it holds. */
export function mountNotices({ errors, unconfirmed }: MountState, limit = 3): string[] {
  return [
    section('Not in the image, which still runs the older code', errors.map(formatProblem), limit),
    unconfirmed.length > 0 &&
      `The mount's files no longer have ${count(unconfirmed.length, 'definition')} (${listSome(unconfirmed, limit)}). ` +
        'The image keeps them until the confirm_removal tool says to remove them, or to write the files again.',
  ].filter((text): text is string => Boolean(text));
}
