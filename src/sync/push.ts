import type { ImageChange } from '../bridge/operations.ts';
import { type Change, classesRemovedBy, isEffective, keyOfChange, packagesOf, within } from '../code/change.ts';
import { type Definition, keyOf, packageOf, sameDefinition } from '../code/definition.ts';
import { formatProblem } from '../code/problem.ts';
import { asStored } from '../smalltalk/tonel/stored.ts';
import { Refusal } from '../support/errors.ts';
import { groupBy, listSome } from '../support/text.ts';
import { asHeldEdit, type HeldEdit } from './held-edits.ts';
import type { Link } from './link.ts';
import { fileKeyOf } from './mirror.ts';

/** What the image changed by itself, and where it went. */
export interface Pushed {
  entry: number;
  keys: string[];
  files: string[];
}

/** Takes the image's own changes into the journal and, where a file still holds what they started from, the checkout. */
export class Push {
  readonly #link: Link;
  #superseded: HeldEdit[] = [];

  constructor(link: Link) {
    this.#link = link;
  }

  /** Journals changes to code outside the checkout. Those to linked code wait for `write`. */
  async take(reported: ImageChange[]): Promise<Pushed[]> {
    if (reported.length === 0) return [];
    this.#overrule(reported.filter(({ cause }) => cause !== 'edit'));
    const edits = this.#withBase(reported.filter((change) => change.cause === 'edit' && !isRecompile(change)));
    this.#adoptDestinations(edits);
    for (const change of this.#link.linkedPart(edits)) this.#hold(change);
    return this.#journalOutside(edits);
  }

  /** Writes the edits that wait, as far as their files now allow. */
  async write(): Promise<Pushed[]> {
    const { held } = this.#link;
    try {
      return held.waiting.length > 0 ? await this.#writeWaiting() : [];
    } finally {
      held.save();
    }
  }

  /** Edits that a snapshot carried from a time with no keeper. Starting never writes to the checkout. */
  async holdAsConflicts(reported: ImageChange[]): Promise<void> {
    const { held } = this.#link;
    const edits = reported.filter((change) => change.cause === 'edit' && isEffective(change));
    for (const change of this.#link.linkedPart(edits)) held.set(asHeldEdit(change));
    await this.#journalOutside(edits);
    this.dropSettledConflicts();
  }

  /** A conflict is over once its file holds the image's version. */
  dropSettledConflicts(): void {
    const { held, mirror } = this.#link;
    for (const { key, base, image } of held.conflicts) {
      if (!image && base && mirror.isObscured({ before: base, after: null })) continue;
      if (sameDefinition(mirror.get(key), image && asStored(image))) held.delete(key);
    }
    held.save();
  }

  /** A load or an automatic rewrite is not an edit: the checkout is the truth, and the next pull restores it. */
  #overrule(reported: ImageChange[]): void {
    const changes = this.#withBase(reported);
    this.#link.share(changes);
    const rewritten = new Set(reported.filter(({ cause }) => cause === 'deprecation').map(({ key }) => key));
    const keys = this.#link
      .linkedPart(changes)
      .map(keyOfChange)
      .filter((key) => rewritten.has(key));
    if (keys.length === 0) return;
    this.#link.parts.notify(
      `Pharo rewrote ${listSome(keys)} to avoid a deprecated method. The rewrite was undone, and no file changed.`,
    );
  }

  /** For linked code the base knows what was there, even where the image no longer can say. */
  #withBase(reported: ImageChange[]): Change[] {
    const link = this.#link;
    const byKey = new Map<string, Change>();
    for (const { key, before, after } of reported) {
      const known = link.baseOf(key) ?? (before && link.packages.has(packageOf(before)) ? null : before);
      byKey.set(key, {
        before: byKey.has(key) ? (byKey.get(key) as Change).before : known,
        after: after && link.packages.has(packageOf(after)) ? asStored(after) : after,
      });
    }
    // An addition that waited to be written, and has been removed again.
    for (const [key, { before, after }] of byKey)
      if (!before && !after && link.held.isWaiting(key)) link.held.delete(key);
    const changes = [...byKey.values()].filter(({ before, after }) => before || after);
    const keys = new Set(changes.map(keyOfChange));
    const removedClasses = classesRemovedBy(changes);
    const orphans = removedClasses.length > 0 ? link.methodsOf(new Set(removedClasses)) : [];
    return changes
      .concat(orphans.filter((each) => !keys.has(keyOf(each))).map((before) => ({ before, after: null })))
      .filter((change) => isEffective(change) || link.held.isWaiting(keyOfChange(change)));
  }

  /** Project code that moves to a new package, as when a package is renamed, stays project code. */
  #adoptDestinations(edits: Change[]): void {
    const link = this.#link;
    const created = new Set(
      edits.flatMap(({ before, after }) => (!before && after?.kind === 'package' ? after.name : [])),
    );
    const moved = edits.filter(({ before }) => before && link.packages.has(packageOf(before)));
    link.extend(packagesOf(moved).filter((name) => created.has(name)));
  }

  #hold({ before, after }: Change): void {
    const key = keyOfChange({ before, after });
    const earlier = this.#link.held.get(key);
    // An edit on top of a conflict starts from the checkout's version, so the version that was set aside must be kept.
    if (earlier && earlier.waitingFor === undefined) this.#superseded.push(earlier);
    this.#link.held.set({ key, base: before, image: after, waitingFor: '' });
  }

  async #journalOutside(edits: Change[]): Promise<Pushed[]> {
    const { parts, packages } = this.#link;
    const image = parts.folder.id;
    const lost = this.#superseded
      .splice(0)
      .map(({ key, image: before }) => ({ before, after: this.#link.baseOf(key) }));
    if (lost.length > 0) {
      await parts.writer.record(() => ({
        origin: 'resolve',
        image,
        changes: lost,
        checkoutPackages: packagesOf(lost),
      }));
    }
    const changes = within(edits, (name) => !packages.has(name));
    if (changes.length === 0) return [];
    const entry = await parts.writer.record(() => ({ origin: 'image', image, changes, checkoutPackages: [] }));
    return entry ? [{ entry: entry.number, keys: changes.map(keyOfChange), files: [] }] : [];
  }

  /** All together where that works, else file by file, so that one blocked file holds nothing else back. */
  async #writeWaiting(): Promise<Pushed[]> {
    const { held, mirror, packages, parts } = this.#link;
    if (parts.writer.git.isLocked) held.save();
    await parts.writer.git.settle();
    await parts.checkout.refresh();
    mirror.update(packages);
    const files = [...groupBy(held.waiting, (edit) => this.#fileKeyOf(edit)).values()].map((edits) =>
      this.#writable(edits),
    );
    const together = await this.#write(files.flat());
    if (together) return together;
    const pushed: Pushed[] = [];
    for (const edits of files) pushed.push(...((await this.#write(edits)) ?? []));
    return pushed;
  }

  #fileKeyOf({ key, base, image }: HeldEdit): string {
    return base || image ? fileKeyOf((base ?? image) as Definition) : key;
  }

  /** Of one file's edits, settles those that the file already has, and turns those that it contradicts into conflicts. */
  #writable(edits: HeldEdit[]): HeldEdit[] {
    const link = this.#link;
    const fileKey = this.#fileKeyOf(edits[0] as HeldEdit);
    const subject = edits[0]?.base ?? edits[0]?.image;
    const fault = subject && link.mirror.faultOver(subject);
    if (fault) {
      for (const edit of edits) link.held.set({ ...edit, waitingFor: formatProblem(fault) });
      return [];
    }
    const isContested = this.#losesFileEdits(edits, fileKey);
    return edits.filter((edit) => {
      const inFile = link.mirror.get(edit.key);
      const isSettled = sameDefinition(inFile, edit.image);
      if (!isSettled && !isContested && sameDefinition(inFile, edit.base) && !this.#lostItsClass(edit)) return true;
      link.share([{ before: edit.base, after: edit.image }]);
      if (isSettled || sameDefinition(edit.base, edit.image)) link.held.delete(edit.key);
      else link.held.set({ ...edit, waitingFor: undefined });
      return false;
    });
  }

  /** Removing a class removes its file, with whatever was changed there meanwhile. */
  #losesFileEdits(edits: HeldEdit[], fileKey: string): boolean {
    const { mirror } = this.#link;
    if (!edits.some(({ base, image }) => base?.kind === 'class' && !image)) return false;
    return [...mirror.keys()].some((key) => {
      const inFile = mirror.get(key) as Definition;
      return fileKeyOf(inFile) === fileKey && !sameDefinition(inFile, this.#link.baseOf(key));
    });
  }

  #lostItsClass({ image }: HeldEdit): boolean {
    return image?.kind === 'method' && this.#link.base.has(image.className) && !this.#link.mirror.get(image.className);
  }

  async #write(edits: HeldEdit[]): Promise<Pushed[] | undefined> {
    if (edits.length === 0) return [];
    const { held, parts } = this.#link;
    const changes = edits.map(({ base, image }) => ({ before: base, after: image }));
    const draft = { origin: 'image', image: parts.folder.id, changes, checkoutPackages: packagesOf(changes) } as const;
    try {
      const checked = await parts.writer.check(parts.checkout, draft, { isRefreshed: true });
      const { entry, files } = await parts.writer.write(parts.checkout, draft, checked);
      this.#link.share(changes);
      for (const { key } of edits) held.delete(key);
      return [{ entry: entry.number, keys: changes.map(keyOfChange), files }];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      for (const edit of edits) held.set({ ...edit, waitingFor: error.message });
      return undefined;
    }
  }
}

/** The file may spell such a method otherwise than the image does, and must not be rewritten for it. */
function isRecompile({ before, after }: ImageChange): boolean {
  return after?.kind === 'method' && sameDefinition(before, after);
}
