import { join } from 'node:path';
import { type Critique, offsetOfPosition } from '../bridge/operations.ts';
import { type Change, subjectOf } from '../code/change.ts';
import { type Definition, keyOf } from '../code/definition.ts';
import { type Reference, referenceKey, referenceName, referenceTo } from '../code/target.ts';
import { readStored, writeStored } from '../support/json-file.ts';
import { byName, groupBy } from '../support/text.ts';
import type { Link } from '../sync/link.ts';
import { digestOf } from '../sync/quarantine.ts';
import { ReportFolder } from './report-folder.ts';

const FORMAT = 1;
const CRITIQUED_PER_STEP = 3;

/** Keeps a report of Pharo's critiques for each of the project's classes, and for what was edited outside it. */
export class CritiqueReports {
  readonly #folder: ReportFolder;
  readonly #digestsPath: string;
  /** By class, a digest of the code that its report is about. It spares a later start the work. */
  #digests = new Map<string, string>();
  /** The image's own edited definitions, by key. */
  #edited = new Map<string, Definition>();
  readonly #due = new Set<string>();
  #subjects: Map<string, Definition[]> | undefined;
  #current: { className: string; remaining: Reference[]; found: Critique[]; unanswered: number } | undefined;
  #isSaved = true;

  constructor(path: string) {
    this.#folder = new ReportFolder(path);
    this.#digestsPath = join(path, '.critiqued.json');
  }

  restart(imageOnlyCode: readonly Change[]): void {
    this.#edited = new Map();
    this.#digests = new Map(
      Object.entries(readStored<{ digests: Record<string, string> }>(this.#digestsPath, FORMAT)?.digests ?? {}),
    );
    this.note([], imageOnlyCode, undefined);
  }

  /** A method that comes or goes also changes what is said of its senders. */
  note(changes: readonly Change[], imageOnly: readonly Change[], link: Link | undefined): void {
    for (const change of imageOnly) {
      if (change.after) this.#edited.set(keyOf(change.after), change.after);
      else this.#edited.delete(keyOf(subjectOf(change)));
    }
    for (const change of changes) {
      const subject = subjectOf(change);
      if (subject.kind !== 'method' || (change.before && change.after) || !link?.packages.size) continue;
      for (const { className } of link.parts.checkout.usesOf(subject.selector, 'send')) this.#digests.delete(className);
    }
    this.#subjects = undefined;
    this.#current = undefined;
  }

  /** Does a little, and answers whether there was anything to do. */
  async step(link: Link): Promise<boolean> {
    this.#subjects ??= this.#findDue(link);
    const [className] = this.#due;
    if (className === undefined) {
      if (!this.#isSaved) writeStored(this.#digestsPath, FORMAT, { digests: Object.fromEntries(this.#digests) });
      this.#isSaved = true;
      return false;
    }
    const definitions = this.#subjects.get(className) ?? [];
    this.#current ??= { className, remaining: definitions.map(referenceTo), found: [], unanswered: 0 };
    const current = this.#current;
    const { remaining, found } = current;
    // A batch that fails is not asked again, since it may be what ends the VM.
    current.unanswered++;
    found.push(...(await link.ask('critiques', { references: remaining.splice(0, CRITIQUED_PER_STEP), deep: false })));
    current.unanswered--;
    if (remaining.length > 0) return true;
    this.#folder.write(
      className,
      found
        .map((critique) => describe(link, critique))
        .sort(byName)
        .concat(current.unanswered > 0 ? 'Some critiques could not be had. The check tool says why.' : [])
        .join('\n'),
    );
    this.#digests.set(className, digestOfCode(definitions));
    this.#due.delete(className);
    this.#current = undefined;
    this.#isSaved = false;
    return true;
  }

  #findDue(link: Link): Map<string, Definition[]> {
    const definitions = [
      ...link.base.values(),
      ...[...this.#edited].flatMap(([key, each]) => (link.base.has(key) ? [] : each)),
    ];
    const subjects = groupBy(
      definitions.filter(({ kind }) => kind !== 'package'),
      (each) => (each.kind === 'method' ? each.className : each.name),
    );
    this.#due.clear();
    for (const [className, own] of subjects)
      if (this.#digests.get(className) !== digestOfCode(own)) this.#due.add(className);
    for (const className of this.#digests.keys()) if (!subjects.has(className)) this.#digests.delete(className);
    this.#folder.keepOnly(subjects.keys());
    return subjects;
  }
}

function describe({ parts: { checkout }, base }: Link, { subject, severity, title, position }: Critique): string {
  const definition = base.get(referenceKey(subject));
  const start = definition && checkout.placeOf(referenceKey(subject));
  const place =
    start && definition?.kind === 'method' && position
      ? checkout.positionIn(definition, offsetOfPosition(definition.source, position))
      : start;
  return `${referenceName(subject)}: ${severity}: ${title}${place ? ` (${place.file}:${place.line})` : ''}`;
}

/** The same for the same code, in whatever order it and its fields come. */
function digestOfCode(definitions: Definition[]): string {
  return digestOf(definitions.map((each) => JSON.stringify(each, Object.keys(each).sort())).sort());
}
