import { existsSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { contentAt, OpenFile } from '../checkout/open-file.ts';
import { detailsOf, methodIn, summarize } from '../checkout/summary.ts';
import { type Change, collapse, isEffective } from '../code/change.ts';
import type { Definition } from '../code/definition.ts';
import type { Place, Problem } from '../code/problem.ts';
import type { Entry, Journal } from '../journal/journal.ts';
import { pathFrom } from '../support/paths.ts';
import { fileKeyOf } from '../sync/mirror.ts';

/** A Tonel file as an agent has just left it, in the checkout or in a mount. It may be gone. */
export class SavedFile {
  readonly path: string;
  /** From the project's root, with `/`, as every answer names files. */
  readonly name: string;
  readonly package: string;
  readonly #open: OpenFile | undefined;
  readonly #lines: string[];

  constructor(root: string, path: string) {
    this.path = path;
    this.name = pathFrom(root, path);
    this.package = basename(dirname(path));
    const content = contentAt('', path);
    this.#open = content && new OpenFile(summarize(this.name, this.package, content), content);
    this.#lines = content?.text.split(/\r\n?|\n/) ?? [];
  }

  get isExtension(): boolean {
    return this.#open?.summary.keyword === 'Extension';
  }

  /** Those that the file has by itself. */
  get problems(): Problem[] {
    return this.#open?.summary.problems ?? [];
  }

  get definitions(): Definition[] {
    return this.#open?.definitions() ?? [];
  }

  /** A deletion shows in the time of the nearest folder that is left. */
  get savedAt(): number {
    let path = this.path;
    while (!existsSync(path)) path = dirname(path);
    return Math.floor(statSync(path).mtimeMs);
  }

  holds(definition: Definition): boolean {
    const { className = basename(this.path).split('.')[0], guests = [] } = this.#open?.summary ?? {};
    return [className, ...guests].some((name) => fileKeyOf(definition) === `${this.package}/${name}`);
  }

  textOfLine(line: number): string {
    return this.#lines[line - 1]?.trim() ?? '';
  }

  /** For a key as `keyOf` gives, and an offset in that method's source. */
  placeOf(key: string, offset = 0): (Place & { column?: number }) | undefined {
    if (!this.#open) return undefined;
    const { summary } = this.#open;
    const method = methodIn(summary, key);
    if (method) return { file: this.name, ...this.#open.positionIn(method, offset) };
    return key === summary.className ? { file: this.name, line: detailsOf(summary).line } : undefined;
  }
}

/**
 * What the last saves of some files changed. A keeper's watcher mostly takes a save in before anyone asks, so this goes
 * by the journal: a save's entry is never older than its file, and the entry of an earlier save is.
 */
export function changesSaved(journal: Journal, files: SavedFile[]): Change[] {
  const saves = files.map((file) => ({ file, time: file.savedAt }));
  const oldest = Math.min(...saves.map(({ time }) => time));
  const entries: Entry[] = [];
  for (const entry of journal.newestFirst()) {
    if (Date.parse(entry.time) < oldest) break;
    if (entry.origin === 'file') entries.unshift(entry);
  }
  const changes = entries.flatMap((entry) => {
    const saved = saves.filter(({ time }) => time <= Date.parse(entry.time));
    return entry.changes.filter(({ before, after }) =>
      saved.some(({ file }) => (before && file.holds(before)) || (after && file.holds(after))),
    );
  });
  return collapse(changes).filter(isEffective);
}
