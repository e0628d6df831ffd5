import { randomBytes } from 'node:crypto';
import { chmodSync, mkdirSync, readFileSync, realpathSync, rmdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { codeOf, messageOf, Refusal } from '../support/errors.ts';
import { moveFile } from '../support/replace-file.ts';

/** The whole text of one file before and after, with its BOM. Null is a file that is absent. */
export interface FileEdit {
  path: string;
  before: string | null;
  after: string | null;
}

interface Staged {
  temporary: string;
  target: string;
}

/**
 * Each file changes atomically, and none does until all the new texts are on disk. Each must hold its `before`, or
 * already its `after`, so a write that was cut short can be run again. There is no fsync: the journal comes first.
 */
export function writeEdits(root: string, edits: readonly FileEdit[]): void {
  const written = new Set(edits.flatMap(({ path, after }) => (after === null ? [] : path.toLowerCase())));
  const removals = edits.filter(({ after }) => after === null);
  // Where case does not count, these are the very files that are written, so they must go first.
  const respelt = new Set(removals.map(({ path }) => path.toLowerCase()).filter((path) => written.has(path)));
  const isRespelt = ({ path }: FileEdit): boolean => respelt.has(path.toLowerCase());
  const staged: Staged[] = [];
  const madeFolders: string[] = [];
  try {
    const due = edits.filter((edit) => isRespelt(edit) || isDue(locate(root, edit), edit));
    for (const edit of due) if (edit.after !== null) stage(locate(root, edit), edit, staged, madeFolders);
    for (const edit of removals.filter(isRespelt)) rmSync(locate(root, edit), { force: true });
    for (const { temporary, target } of staged) moveFile(temporary, target);
    for (const edit of removals) if (!isRespelt(edit)) rmSync(locate(root, edit), { force: true });
  } catch (error) {
    for (const { temporary } of staged) rmSync(temporary, { force: true });
    removeIfEmpty(madeFolders);
    if (error instanceof Refusal) throw error;
    throw new Refusal(`Cannot write to the checkout: ${messageOf(error)}. Mend that, then try again.`, {
      cause: error,
    });
  }
  removeIfEmpty(removals.map((edit) => dirname(locate(root, edit))).filter((folder) => folder !== resolve(root)));
}

function locate(root: string, { path }: FileEdit): string {
  const file = resolve(root, path);
  const inside = relative(root, file);
  if (!inside || isAbsolute(inside) || inside.split(sep)[0] === '..') {
    throw new Refusal(`${path} is outside the project, and was not written.`);
  }
  return file;
}

function isDue(file: string, { path, before, after }: FileEdit): boolean {
  const text = textAt(file);
  if (text === after) return false;
  if (text === before) return true;
  throw new Refusal(`${path} changed under this edit, so nothing was written. Read it again, then repeat the edit.`);
}

function textAt(file: string): string | null {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return null;
    throw error;
  }
}

/** The temporary name is hidden, so that neither Pharo nor a watcher takes it for code. */
function stage(file: string, { before, after }: FileEdit, staged: Staged[], madeFolders: string[]): void {
  const target = before === null ? file : realpathSync.native(file);
  if (before === null && mkdirSync(dirname(file), { recursive: true })) madeFolders.push(dirname(file));
  const temporary = join(dirname(target), `.pharo-agent-${randomBytes(6).toString('hex')}.tmp`);
  staged.push({ temporary, target });
  writeFileSync(temporary, after as string, { flag: 'wx' });
  if (before !== null) chmodSync(temporary, statSync(target).mode);
}

/** The deepest go first, since that may empty another. */
function removeIfEmpty(folders: string[]): void {
  for (const folder of [...new Set(folders)].sort((a, b) => b.length - a.length)) {
    try {
      rmdirSync(folder);
    } catch {
      // It holds other files.
    }
  }
}
