import { posix } from 'node:path';
import type { Checkout } from '../checkout/checkout.ts';
import { despiteSaves } from '../checkout/files-moved-on.ts';
import { firstError } from '../checkout/problems.ts';
import { type Change, collapse, isEffective, keyOfChange, packagesOf } from '../code/change.ts';
import { type Definition, keyOf, packageOf } from '../code/definition.ts';
import { checkoutChanges, type Entry } from '../journal/journal.ts';
import { git, readObjects } from '../repositories/git.ts';
import { definitionsOf, readTonel } from '../smalltalk/tonel/reader.ts';
import { fileKeyOf } from './mirror.ts';
import type { ProjectWriter } from './writer.ts';

/** Some files, by their path from the root, and which definitions would be in them. */
export interface Scope {
  paths: string[];
  holds(definition: Definition): boolean;
}

/**
 * Journals the saves that no image took in. A definition was last as the journal has it, or else as the last commit
 * does, so no copy of the checkout is kept. Answers false, and records nothing, where there is no commit to go by.
 */
export async function journalUnseenSaves(checkout: Checkout, writer: ProjectWriter, scope?: Scope): Promise<boolean> {
  const committed = await committedFiles(checkout);
  if (!committed) return false;
  const paths = scope?.paths ?? (await uncommittedPaths(checkout, writer));
  const inCommit = await definitionsIn(checkout.root, paths, committed);
  const entries: Entry[] = [];
  const unseen = (): Change[] => {
    for (const entry of writer.journal.after(entries.length)) entries.push(entry);
    const known = new Map<string, Change>();
    const present = checkout.files().filter(({ path, problems }) => paths.includes(path) && !firstError(problems));
    for (const after of present.flatMap(({ path }) => checkout.definitionsIn(path)))
      known.set(keyOf(after), { before: after, after: null });
    for (const after of inCommit) known.set(keyOf(after), { before: null, after });
    for (const change of lastStates(entries)) known.set(keyOfChange(change), change);
    const isHidden = hiddenIn(checkout);
    return [...known].flatMap(([key, { before, after }]) => {
      const subject = (after ?? before) as Definition;
      if ((scope && !scope.holds(subject)) || isHidden(subject)) return [];
      const now = checkout.definition(key) ?? null;
      const isBeingSaved = !now && checkout.placeOf(key);
      return isBeingSaved ? [] : [{ before: after, after: now }].filter(isEffective);
    });
  };
  const record = async (): Promise<void> => {
    if (unseen().length === 0) return;
    await writer.record(() => {
      const changes = unseen();
      return changes.length > 0 ? { origin: 'file', changes, checkoutPackages: packagesOf(changes) } : undefined;
    });
  };
  await despiteSaves(record, () => checkout.refresh());
  return true;
}

/** The last change to each definition of the checkout. */
function lastStates(entries: Entry[]): Change[] {
  return collapse(entries.flatMap((entry) => checkoutChanges(entry).map(withSubject)));
}

/** What was added and then removed must not drop out when the changes are collapsed. */
function withSubject({ before, after }: Change): Change {
  return { before: before ?? after, after };
}

/** What a broken file or folder holds is unknown, and must not pass for deleted. */
function hiddenIn(checkout: Checkout): (definition: Definition) => boolean {
  const broken = checkout.files().filter(({ problems }) => firstError(problems));
  const fileKeys = new Set(broken.map((file) => `${file.package}/${file.className}`));
  const unmarked = checkout.problems().filter(({ rule }) => rule === 'no-package-file' || rule === 'unreadable');
  const folders = new Set(unmarked.map(({ file }) => folderOf(file)));
  const isEmptied = checkout.files().length === 0;
  return (each) => isEmptied || fileKeys.has(fileKeyOf(each)) || folders.has(packageOf(each));
}

/** By path from the project's root, the id of each file in the last commit. */
async function committedFiles({ root, sourceDirectory }: Checkout): Promise<Map<string, string> | undefined> {
  const listing = await git(root, ['ls-tree', '-r', '-z', 'HEAD', '--', sourceDirectory || '.']).catch(() => undefined);
  const rows = listing?.split('\0').flatMap((row) => {
    const [, id, path] = /^\d+ blob (\w+)\t(.+\.st)$/s.exec(row) ?? [];
    return id && path ? [[path, id] as const] : [];
  });
  return rows && new Map(rows);
}

async function uncommittedPaths({ sourceDirectory }: Checkout, writer: ProjectWriter): Promise<string[]> {
  const paths = (await writer.git.uncommittedIn(sourceDirectory)) ?? [];
  // Git names them from the top of the repository, which may be above the project.
  return paths.map((path) => posix.join(sourceDirectory, folderOf(path), posix.basename(path)));
}

async function definitionsIn(root: string, paths: string[], committed: Map<string, string>): Promise<Definition[]> {
  const known = paths.filter((path) => committed.has(path));
  const ids = known.map((path) => committed.get(path) as string);
  const texts = ids.length > 0 ? await readObjects(root, ids) : [];
  return known.flatMap((path, index) => definitionsOf(readTonel(texts[index] as string, folderOf(path))));
}

function folderOf(path: string): string {
  return posix.basename(posix.dirname(path));
}
