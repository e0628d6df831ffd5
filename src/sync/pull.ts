import { setTimeout as sleep } from 'node:timers/promises';
import { offsetOfPosition } from '../bridge/operations.ts';
import { type Change, collapse, isEffective, keyOfChange, packagesOf, subjectOf } from '../code/change.ts';
import { keyOf, packageOf } from '../code/definition.ts';
import { formatProblem, type Problem } from '../code/problem.ts';
import { referenceTo } from '../code/target.ts';
import { checkoutChanges } from '../journal/journal.ts';
import { groupBy, section } from '../support/text.ts';
import type { DefinitionNotice } from './applier.ts';
import type { Link } from './link.ts';
import { fileKeyOf } from './mirror.ts';
import { digestOf } from './quarantine.ts';

/** An editor that saves by renaming leaves the file absent for a moment, and removing a class cannot be undone. */
const REMOVAL_GRACE_MS = 100;

/** Brings the image into line with the checkout. A file that Pharo cannot load changes nothing, and the rest goes in. */
export class Pull {
  /** Why files that parse were not taken in. */
  rejections: Problem[] = [];
  readonly #link: Link;
  #revisionSeen = 0;
  /** The journal's entries up to here were in the checkout at the last pull. Undefined until the first. */
  #journalSeen: number | undefined;

  constructor(link: Link) {
    this.#link = link;
  }

  /** For a snapshot that knows its place: what the files gained since, and the journal lacks, was saved meanwhile. */
  resumeAt(journalPosition: number): void {
    this.#journalSeen = journalPosition;
  }

  /** Answers the changes that it applied. `seen` is how many of the image's own reports have been taken in. */
  async run(seen: number | undefined): Promise<Change[]> {
    const link = this.#link;
    const { mirror } = link;
    mirror.update(link.packages);
    if (mirror.changedKeys.size === 0 && mirror.revision === this.#revisionSeen) return [];
    this.retry();
    const pending = await this.#settledChanges();
    const position = link.parts.writer.journal.position;
    const rejections: Problem[] = [];
    const applied: Change[] = [];
    for (const batch of this.#batches(await this.#withoutTakeovers(pending, rejections), rejections))
      applied.push(...(await this.#apply(batch, seen, rejections)));
    const tried = new Set(pending.map(keyOfChange));
    const hasKnockOn = this.#pendingChanges().some((change) => !tried.has(keyOfChange(change)));
    link.apart = [...mirror.changedKeys].filter((key) => isEffective(link.changeAt(key)));
    if (mirror.isEmptied && link.apart.length > 0) rejections.push(noSources(link.parts.checkout.sourceDirectory));
    mirror.changedKeys.clear();
    this.#revisionSeen = mirror.revision;
    this.rejections = rejections;
    await this.#journal(link.takeChangesSinceLoad() ?? applied);
    this.#journalSeen = position;
    for (const fault of await link.applier.initialize(applied)) link.parts.notify(fault);
    if (!hasKnockOn) return applied;
    // A removed class took along extensions that other files still hold.
    this.retry();
    return applied.concat(await this.run(seen));
  }

  /** Makes the next run try again what was left out, which may have waited for something that the image now has. */
  retry(): void {
    for (const key of this.#link.apart) this.#link.mirror.changedKeys.add(key);
  }

  #pendingChanges(): Change[] {
    const { mirror, held } = this.#link;
    return [...mirror.changedKeys]
      .filter((key) => !held.isWaiting(key))
      .map((key) => this.#link.changeAt(key))
      .filter((change) => isEffective(change) && !mirror.isObscured(change));
  }

  /** Waits until the files have stopped moving, so that a branch switch arrives as one change set. */
  async #settledChanges(): Promise<Change[]> {
    const { mirror, packages, parts } = this.#link;
    let changes = this.#pendingChanges();
    for (let round = 0; changes.length > 0 && round < 5; round++) {
      await parts.writer.git.settle();
      if (changes.some(({ before, after }) => !after && before?.kind === 'class')) await sleep(REMOVAL_GRACE_MS);
      await parts.checkout.refresh();
      if (!mirror.update(packages)) break;
      changes = this.#pendingChanges();
    }
    return changes;
  }

  /**
   * A new file must not take over a class of Pharo's or a library's: that breaks its users, and renaming the file
   * afterwards would remove it. An image's first load does as Pharo's loader would.
   */
  async #withoutTakeovers(changes: Change[], rejections: Problem[]): Promise<Change[]> {
    const added = changes.flatMap(({ before, after }) => (!before && after?.kind === 'class' ? after : []));
    if (added.length === 0 || this.#journalSeen === undefined) return changes;
    const { packages } = this.#link;
    const present = await this.#link.ask('definitions', { references: added.map(referenceTo) });
    const refused = added.flatMap((definition, index) => {
      const home = present[index] && packageOf(present[index]);
      if (!home || packages.has(home)) return [];
      const message = `${definition.name} is a class of ${home} already, and this file would replace it. Choose another name. If you mean to replace it, reset the image`;
      rejections.push(this.#problemAt({ definition, message }));
      return fileKeyOf(definition);
    });
    return changes.filter((change) => !refused.includes(fileKeyOf(subjectOf(change))));
  }

  /** One batch; or while looking for what ends the VM, the classes first and then each file's methods. */
  #batches(changes: Change[], rejections: Problem[]): { changes: Change[]; suspect?: string }[] {
    const { quarantine } = this.#link.parts;
    const isMethodText = (change: Change): boolean => change.after?.kind === 'method';
    const files = [...groupBy(changes.filter(isMethodText), (change) => fileKeyOf(subjectOf(change)))];
    const suspects = files.map(([file, own]) => ({
      changes: own,
      suspect: `${file} ${digestOf(own.map(({ after }) => after))}`,
    }));
    const cleared = suspects.filter(({ changes: own, suspect }) => {
      if (!quarantine.has(suspect)) return true;
      const message = 'Loading this file ends or hangs the VM, so it is left out until it changes';
      rejections.push(this.#problemAt({ definition: subjectOf(own[0] as Change), message }));
      return false;
    });
    const others = changes.filter((change) => !isMethodText(change));
    if (quarantine.careful) return [{ changes: others }, ...cleared];
    return [{ changes: others.concat(cleared.flatMap((each) => each.changes)) }];
  }

  async #apply(
    batch: { changes: Change[]; suspect?: string },
    seen: number | undefined,
    rejections: Problem[],
  ): Promise<Change[]> {
    const { applier, parts } = this.#link;
    for (let changes = batch.changes; ; ) {
      const { problems, warnings } = await parts.quarantine.watch(batch.suspect, () =>
        applier.apply(changes, { seen }),
      );
      if (problems.length === 0) {
        this.#link.share(changes);
        const texts = warnings.map((warning) => formatProblem(this.#problemAt(warning)));
        if (texts.length > 0) parts.notify(section('Loaded with warnings', texts, 5));
        return changes;
      }
      const byFile = groupBy(problems, ({ definition }) => fileKeyOf(definition));
      rejections.push(...[...byFile.values()].map(([first]) => this.#problemAt(first as DefinitionNotice)));
      changes = changes.filter((change) => !byFile.has(fileKeyOf(subjectOf(change))));
    }
  }

  #problemAt({ definition, message, position, undeclared }: DefinitionNotice): Problem {
    const { checkout } = this.#link.parts;
    const place = checkout.placeOf(keyOf(definition));
    const text = undeclared ? `${undeclared} is not declared` : message;
    const problem = { severity: 'error', rule: 'load', message: text, column: 1 } as const;
    if (!place) return { ...problem, file: `${fileKeyOf(definition)} (deleted)`, line: 1 };
    if (definition.kind !== 'method' || !position) return { ...problem, ...place };
    return { ...problem, ...checkout.positionIn(definition, offsetOfPosition(definition.source, position)) };
  }

  /** Saved files are history too, unless a tool or another image has already journalled the same change. */
  async #journal(applied: Change[]): Promise<void> {
    const since = this.#journalSeen;
    if (since === undefined || applied.length === 0) return;
    const { writer } = this.#link.parts;
    await writer.record(() => {
      const known = new Map(
        collapse(writer.journal.after(since).flatMap(checkoutChanges)).map((each) => [keyOfChange(each), each]),
      );
      const changes = applied.flatMap((change) => {
        const twin = known.get(keyOfChange(change));
        return twin ? [{ before: twin.after, after: change.after }].filter(isEffective) : change;
      });
      return changes.length > 0 ? { origin: 'file', changes, checkoutPackages: packagesOf(changes) } : undefined;
    });
  }
}

function noSources(directory: string): Problem {
  const message =
    'The source folder has no package, and nothing was removed for that. Check srcDirectory in .project, or reset the image';
  return { file: directory || '.', line: 1, column: 1, severity: 'error', rule: 'load', message };
}
