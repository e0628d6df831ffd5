import { statSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { readContent } from '../checkout/content.ts';
import { type Change, classesRemovedBy, isEffective, keyOfChange } from '../code/change.ts';
import { type Definition, keyOf, sameDefinition } from '../code/definition.ts';
import type { Problem } from '../code/problem.ts';
import { positionAt } from '../smalltalk/syntax/position.ts';
import { definitionsOf, readTonel, type TonelFile } from '../smalltalk/tonel/reader.ts';
import { asStored } from '../smalltalk/tonel/stored.ts';
import { listSome, section } from '../support/text.ts';
import type { DefinitionNotice } from '../sync/applier.ts';
import type { Synchronizer } from '../sync/synchronizer.ts';
import { readFiles } from './image-files.ts';
import type { PackageFolder } from './package-folder.ts';
import type { Projector } from './projector.ts';
import type { SourceTree } from './source-tree.ts';

/** More removals than this at once are more likely a slip, or a file half written, than meant. */
const UNCONFIRMED_LIMIT = 10;

/** Of the edited files, by path. */
type Stamps = Map<string, string | undefined>;

/** One edited file, and what taking it in would change. */
interface Edit {
  folder: PackageFolder;
  name: string;
  className: string;
  /** Undefined where the file was deleted. */
  stamp: string | undefined;
  tonel?: TonelFile;
  changes: Change[];
}

/** Takes edits of projected files into the image, as journalled change sets. */
export class Intake {
  errors: Problem[] = [];
  /** The definitions whose removal waits for a yes. */
  unconfirmed: string[] = [];
  readonly #tree: SourceTree;
  readonly #projector: Projector;
  #held: Edit[] = [];
  #seen: Stamps = new Map();

  constructor(tree: SourceTree, projector: Projector) {
    this.#tree = tree;
    this.#projector = projector;
  }

  /** Answers whether it looked at any file. `isConfirmed` lets the removals through that were held back. */
  async run(sync: Synchronizer, isConfirmed = false): Promise<boolean> {
    const stamps = this.#stamps();
    if (isDeepStrictEqual(stamps, this.#seen) && !isConfirmed) return false;
    this.errors = [];
    const edits: Edit[] = [];
    for (const [packageName, names] of this.#tree.edited)
      edits.push(...(await this.#editsIn(sync, this.#tree.folder(packageName), names)));
    const confirmed = new Set(isConfirmed ? this.unconfirmed : []);
    const removing = edits.filter((edit) => removalsIn(edit).some((key) => !confirmed.has(key)));
    const isMuch = removing.flatMap(removalsIn).length > UNCONFIRMED_LIMIT;
    // A deleted file may be the start of deleting the whole mount, so it is never enough by itself.
    this.#held = removing.filter(({ stamp, changes }) => isMuch || !stamp || classesRemovedBy(changes).length > 0);
    await this.#apply(
      sync,
      edits.filter((edit) => !this.#held.includes(edit)),
    );
    for (const name of [...this.#tree.edited.keys()]) this.#tree.look(name);
    // A folder that was half deleted when it was read may be gone by now, and that removes nothing.
    this.#held = this.#held.filter(({ folder, name }) => this.#tree.edited.get(folder.name)?.includes(name));
    this.unconfirmed = this.#held.flatMap(removalsIn);
    // As they were before the reading, so that a save in the meantime is read next time.
    const remaining = this.#stamps();
    this.#seen = new Map([...stamps].filter(([path]) => remaining.has(path)));
    return true;
  }

  /** Says no to the removals that were held back. The rest of those edits goes in, and their files are projected again. */
  async decline(sync: Synchronizer): Promise<void> {
    const edits = this.#held.splice(0).map((edit) => ({ ...edit, changes: edit.changes.filter(({ after }) => after) }));
    await this.#apply(sync, edits);
    for (const { folder, name, className, stamp } of edits) {
      if (folder.stampOf(name) !== stamp || this.errors.some(({ file }) => file === join(folder.path, name))) continue;
      folder.revert(name);
      this.#projector.retry(folder.name, className);
      this.#tree.look(folder.name);
    }
    this.unconfirmed = [];
  }

  #stamps(): Stamps {
    return new Map(
      [...this.#tree.edited].flatMap(([packageName, names]) =>
        names.map((name) => [`${packageName}/${name}`, this.#tree.folder(packageName).stampOf(name)] as const),
      ),
    );
  }

  async #editsIn(sync: Synchronizer, folder: PackageFolder, names: string[]): Promise<Edit[]> {
    if (sync.link.packages.has(folder.name)) {
      for (const name of names)
        this.#reject(
          folder,
          name,
          `${folder.name} is one of the project's packages. Edit it in the checkout, and delete this folder`,
        );
      return [];
    }
    const edits = names.flatMap((name) => this.#read(folder, name) ?? []);
    const present = new Set(edits.filter(({ stamp }) => stamp).map(({ className }) => className));
    for (const edit of edits) {
      const { className, name, stamp } = edit;
      const twin = [...folder.files].find(
        ([other, known]) => other !== name && known.className === className && folder.stampOf(other),
      );
      if (stamp && twin) this.#reject(folder, name, `${className || 'The package'} is already in ${twin[0]}`);
      else if (className && (stamp || !present.has(className))) edit.changes = await this.#changesOf(sync, edit);
      else if (!className && stamp && !folder.files.has(name))
        edit.changes = [{ before: null, after: { kind: 'package', name: folder.name } }];
    }
    return edits.filter(({ name }) => !this.errors.some(({ file }) => file === join(folder.path, name)));
  }

  #read(folder: PackageFolder, name: string): Edit | undefined {
    const known = folder.files.get(name);
    const stamp = folder.stampOf(name);
    if (!stamp) return known && { folder, name, className: known.className, stamp, changes: [] };
    const path = join(folder.path, name);
    const { text, fault } = readContent(path, statSync(path));
    const tonel = readTonel(text, folder.name);
    const problem = fault ?? tonel.problems.find(({ severity }) => severity === 'error');
    if (problem) return void this.#reject(folder, name, problem.message, positionAt(text, problem.offset));
    const className =
      tonel.definition?.kind === 'class'
        ? tonel.definition.name
        : (tonel.methods[0]?.definition.className ?? known?.className ?? '');
    if (known && known.className !== className) {
      return void this.#reject(
        folder,
        name,
        `This file held ${known.className || 'the package'}. Put ${className} in a file of its own`,
      );
    }
    return { folder, name, className, stamp, tonel, changes: [] };
  }

  /** Only what the file's writer changed. Where the image has changed the same definition, the journal keeps that. */
  async #changesOf({ link }: Synchronizer, { folder, className, tonel }: Edit): Promise<Change[]> {
    const [file] = (await readFiles(link, { name: folder.name, only: className })).files;
    const byKey = (definitions: Definition[]): Map<string, Definition> =>
      new Map(definitions.map((each) => [keyOf(each), each]));
    const inImage = byKey([...(file?.definition ? [file.definition] : []), ...(file?.methods ?? [])]);
    const inFile = byKey(tonel ? definitionsOf(tonel) : []);
    const earlier = this.#projector.earlierIn(folder.name, className);
    const changes = [...new Set([...inImage.keys(), ...inFile.keys()])].flatMap((key): Change[] => {
      const before = inImage.get(key) ?? null;
      const base = earlier.has(key) ? earlier.get(key) : before;
      const after = inFile.get(key) ?? null;
      return sameDefinition(base && asStored(base), after) ? [] : [{ before, after }].filter(isEffective);
    });
    const hasMovedOn = (key: string): boolean => {
      const [seen, now] = [earlier.get(key), inImage.get(key)];
      return earlier.has(key) && !sameDefinition(seen && asStored(seen), now && asStored(now));
    };
    const contested = changes.map(keyOfChange).filter(hasMovedOn);
    if (contested.length > 0)
      link.parts.notify(
        `${listSome(contested)} changed in both the image and the mount. The file's version is used; the history tool has the other.`,
      );
    return changes;
  }

  /** A file that Pharo refuses is left out whole, and the others still go in. */
  async #apply(sync: Synchronizer, all: Edit[]): Promise<void> {
    const { folder: image, notify } = sync.link.parts;
    for (let edits = all; edits.length > 0; ) {
      const changes = edits.flatMap((edit) => edit.changes);
      const committed =
        changes.length === 0
          ? undefined
          : await sync.commit({ origin: 'file', image: image.id, changes, checkoutPackages: [] }, false);
      if (committed && committed.entry === undefined) {
        const refused = edits.filter((edit) => this.#rejectIfAmong(edit, committed.problems));
        if (refused.length === 0) return;
        edits = edits.filter((edit) => !refused.includes(edit));
        continue;
      }
      for (const { folder, name, className, stamp } of edits) {
        folder.accept(name, className, stamp);
        if (className) this.#projector.retry(folder.name, className);
        else this.#projector.restart();
      }
      // A deletion that changed nothing may be part of an `rm -r`, which a write would make fail.
      const saved = edits.filter(({ stamp }) => stamp || changes.length > 0);
      for (const folder of new Set(saved.map((edit) => edit.folder))) folder.save();
      const warnings =
        committed?.warnings.map(
          ({ definition, undeclared, message }) =>
            `${keyOf(definition)}: ${undeclared ? `${undeclared} is not declared` : message}`,
        ) ?? [];
      for (const text of [section('Loaded with warnings', warnings, 5), ...(committed?.faults ?? [])])
        if (text) notify(text);
      return;
    }
  }

  #rejectIfAmong({ folder, name, tonel, changes }: Edit, problems: DefinitionNotice[]): boolean {
    const keys = new Set(changes.map(keyOfChange));
    const problem = problems.find(({ definition }) => keys.has(keyOf(definition)));
    if (!problem) return false;
    const method = tonel?.methods.find(({ definition }) => keyOf(definition) === keyOf(problem.definition));
    this.#reject(folder, name, problem.message, tonel && method && positionAt(tonel.text, method.layout.openBracket));
    return true;
  }

  #reject(folder: PackageFolder, name: string, message: string, position = { line: 1, column: 1 }): void {
    this.errors.push({ file: join(folder.path, name), ...position, severity: 'error', rule: 'load', message });
  }
}

function removalsIn({ changes }: Edit): string[] {
  return changes.filter(({ after }) => !after).map(keyOfChange);
}
