import { posix } from 'node:path';
import { type Change, collapse, keyOfChange, subjectOf } from '../code/change.ts';
import { type ClassDefinition, keyOf, type MethodDefinition, packageOf } from '../code/definition.ts';
import { formatProblem, type Problem } from '../code/problem.ts';
import { renameTonel } from '../smalltalk/tonel/splicer.ts';
import { writeClassFile, writeExtensionFile, writePackageFile } from '../smalltalk/tonel/writer.ts';
import { Refusal } from '../support/errors.ts';
import { Draft, isStoredAs } from './draft.ts';
import type { FileIndex } from './file-index.ts';
import { formerNames } from './former-names.ts';
import { filesHolding } from './key.ts';
import { PACKAGE_FILE } from './layout.ts';
import { checkNames, NewFiles } from './new-files.ts';
import { contentAt } from './open-file.ts';
import { firstError, problemsOf } from './problems.ts';
import { StaleChange } from './stale-change.ts';
import { definesClass, type Summary } from './summary.ts';
import type { Tracker } from './tracker.ts';
import type { Touched } from './watcher.ts';
import type { FileEdit } from './write.ts';

/** Works a change set into the files as they are on disk now, and answers the edits. */
export function prepareEdits(root: string, tracker: Tracker, changeSet: readonly Change[]): FileEdit[] {
  const changes = collapse(changeSet);
  if (changes.length === 0) return [];
  for (const { before, after } of changes) {
    for (const definition of [before, after]) if (definition) checkNames(definition, tracker.index);
  }
  tracker.takeIn(filesConcerned(changes, tracker.index));
  const layoutError = firstError(tracker.layout.problems);
  if (layoutError) throw brokenFile(layoutError);
  return new Preparation(root, tracker.index, new NewFiles(root, tracker.layout, tracker.index)).run(changes);
}

/** The known files of each class, and those where Pharo would put it, which may have appeared since the refresh. */
function filesConcerned(changes: Change[], index: FileIndex): Touched {
  const touched = new Map<string, Set<string> | 'all'>();
  const classNames = new Set<string>();
  const note = (folder: string, name: string): void => {
    const names = touched.get(folder) ?? new Set();
    touched.set(folder, names === 'all' ? names : names.add(name));
  };
  for (const change of changes) {
    const subject = subjectOf(change);
    const folder = packageOf(subject);
    const className = subject.kind === 'method' ? subject.className : subject.name;
    note(folder, PACKAGE_FILE);
    if (subject.kind !== 'package') classNames.add(className);
    const isKnownHere = subject.kind !== 'package' && index.filesOf(className).some((file) => file.package === folder);
    if (!isKnownHere) touched.set(folder, 'all');
  }
  for (const name of classNames) for (const file of index.filesOf(name)) note(file.package, posix.basename(file.path));
  return touched;
}

function brokenFile(problem: Problem): Refusal {
  return new Refusal(`${formatProblem(problem)}\nNothing was written. Mend ${problem.file} first.`);
}

/** A change, with the file that holds its `before`. */
interface Located<T> {
  after: T | null;
  key: string;
  holder: Summary | undefined;
}

class Preparation {
  private readonly root: string;
  private readonly index: FileIndex;
  private readonly newFiles: NewFiles;
  private readonly opened = new Map<Summary, Draft>();
  private readonly created: Draft[] = [];
  /** By class name, the file of each class that the changes add or change, and null for one that they remove. */
  private readonly classFiles = new Map<string, Draft | null>();
  private readonly extensionFiles = new Map<string, Draft>();
  private formerNames = new Map<string, string>();

  constructor(root: string, index: FileIndex, newFiles: NewFiles) {
    this.root = root;
    this.index = index;
    this.newFiles = newFiles;
  }

  run(changes: Change[]): FileEdit[] {
    const located = changes.map((change) => ({ ...change, key: keyOfChange(change), holder: this.holderOf(change) }));
    const stale = located.filter(({ before, key, holder }) => {
      if (holder?.keyword === 'Package') return !before;
      return !isStoredAs(before, holder && this.open(holder).held.get(key));
    });
    if (stale.length > 0) throw new StaleChange(stale.map(({ key }) => key));

    this.formerNames = formerNames(changes);
    const ofKind = (kind: string) => located.filter((change) => subjectOf(change).kind === kind);
    // Removals go first, because they free names.
    const classes = ofKind('class').sort((a, b) => Number(!!a.after) - Number(!!b.after));
    for (const change of classes) this.changeClass(change as Located<ClassDefinition>);
    for (const change of ofKind('method')) this.changeMethod(change as Located<MethodDefinition>);
    const drafts = [...this.opened.values(), ...this.created].filter((draft) => draft.isChanged);
    const edits = codeEdits(drafts);
    const packageEdits = this.packageEdits(ofKind('package'), drafts, edits);
    const isFirstWrite = !this.index.hasPackages() && packageEdits.length > 0;
    return [...(isFirstWrite ? this.newFiles.projectFiles() : []), ...packageEdits, ...edits];
  }

  /** A broken file of the same class may hold the definition in the part that could not be read. */
  private holderOf(change: Change): Summary | undefined {
    const subject = change.before ?? subjectOf(change);
    const holders = filesHolding(keyOf(subject), this.index);
    const holder = holders.find((file) => file.package === packageOf(subject)) ?? holders[0];
    if (holder || subject.kind === 'package') return holder;
    for (const file of this.index.filesOf(subject.kind === 'class' ? subject.name : subject.className)) {
      const mayHoldIt = subject.kind === 'class' ? !file.keyword : file.package === subject.package;
      if (mayHoldIt && this.index.isPackage(file.package)) this.open(file);
    }
    return undefined;
  }

  private changeClass({ after, key, holder }: Located<ClassDefinition>): void {
    const kind = after?.isTrait ? 'trait' : 'class';
    if (!holder) {
      const { name, package: packageName } = after as ClassDefinition;
      const text =
        this.formerText(name, packageName, true) ??
        writeClassFile(after as ClassDefinition, [], this.newFiles.styleIn(packageName));
      const draft = this.create(this.newFiles.claim(packageName, name, kind), packageName, text);
      draft.definition = after;
      this.classFiles.set(key, draft);
      return;
    }
    const draft = this.open(holder);
    draft.definition = after;
    this.classFiles.set(key, after && draft);
    if (after?.package === holder.package && after.isTrait === (holder.keyword === 'Trait')) return;
    this.newFiles.release(holder);
    if (!after) return;
    draft.packageName = after.package;
    draft.path = this.newFiles.claim(after.package, after.name, kind);
  }

  private changeMethod({ after, key, holder }: Located<MethodDefinition>): void {
    const current = holder && this.open(holder);
    current?.methods.set(key, null);
    if (after) this.fileFor(after, current).methods.set(key, after);
  }

  private fileFor(method: MethodDefinition, current: Draft | undefined): Draft {
    const canStay = current?.packageName === method.package && current.definition !== null;
    if (canStay && (!current.isExtension || method.protocol.startsWith('*'))) return current;
    return this.classFileFor(method) ?? (canStay ? current : this.extensionFileFor(method, current));
  }

  private classFileFor({ className, package: packageName }: MethodDefinition): Draft | undefined {
    const changed = this.classFiles.get(className);
    if (changed !== undefined) return changed?.packageName === packageName ? changed : undefined;
    const file = filesHolding(className, this.index).find((each) => each.package === packageName);
    return file && this.open(file);
  }

  /** A new one starts as the extension file that the method comes from, as when a package is renamed. */
  private extensionFileFor({ className, package: packageName }: MethodDefinition, source: Draft | undefined): Draft {
    const key = `${packageName}/${className}`;
    let draft = this.extensionFiles.get(key);
    if (draft) return draft;
    const files = this.index.filesOf(className).filter((file) => file.className === className);
    const existing = files.find((file) => file.package === packageName && !definesClass(file));
    if (existing) draft = this.open(existing);
    else {
      const text =
        (source?.isExtension ? source.file.text : this.formerText(className, packageName, false)) ??
        writeExtensionFile(className, [], this.newFiles.styleIn(packageName));
      draft = this.create(this.newFiles.claim(packageName, className, 'extension'), packageName, text);
    }
    const isTrait = this.classFiles.get(className)?.definition?.isTrait ?? files.some((f) => f.keyword === 'Trait');
    draft.classSideWord = isTrait ? 'classSide' : 'class';
    this.extensionFiles.set(key, draft);
    return draft;
  }

  /** A folder that gets code becomes a package, and one that stops being a package must have no code left. */
  private packageEdits(changes: Change[], drafts: Draft[], codeEdits: FileEdit[]): FileEdit[] {
    const written = new Set(codeEdits.flatMap(({ path, after }) => (after === null ? [] : path)));
    const deleted = new Set(codeEdits.flatMap(({ path, after }) => (after === null ? path : [])));
    const filled = new Set(drafts.flatMap(({ path, packageName }) => (written.has(path) ? packageName : [])));
    const wanted = new Set([...changes.flatMap(({ after }) => (after ? packageOf(after) : [])), ...filled]);
    const additions = [...wanted]
      .filter((name) => !this.index.isPackage(name))
      .map((name) => {
        const after = writePackageFile(name, this.newFiles.styleIn(name));
        return { path: this.newFiles.pathOf(name, PACKAGE_FILE), before: null, after };
      });
    const removals = changes
      .filter(({ after }) => !after)
      .map((change) => {
        const name = packageOf(subjectOf(change));
        const file = this.index.packageFile(name) as Summary;
        const left = this.index.filesIn(name).find((each) => each !== file && !deleted.has(each.path));
        if (left || filled.has(name)) {
          throw new Refusal(`The package ${name} would still hold ${left?.path ?? 'code'}. Remove or move that too.`);
        }
        return { path: file.path, before: this.textOf(file), after: null };
      });
    return [...additions, ...removals];
  }

  /** A renamed class's file starts as its old one, so that it keeps its order and spelling. */
  private formerText(className: string, packageName: string, isClassFile: boolean): string | undefined {
    const former = this.formerNames.get(className);
    const file = (former ? this.index.filesOf(former) : []).find(
      (each) => each.className === former && each.package === packageName && definesClass(each) === isClassFile,
    );
    return file && renameTonel(this.open(file).file, className);
  }

  private create(path: string, packageName: string, text: string): Draft {
    const draft = new Draft(path, packageName, text, true);
    // A former file's methods stay only where a change puts them back.
    for (const { definition } of draft.file.methods) draft.methods.set(keyOf(definition), null);
    this.created.push(draft);
    return draft;
  }

  private open(file: Summary): Draft {
    const draft = this.opened.get(file) ?? new Draft(file.path, file.package, this.textOf(file), false);
    this.opened.set(file, draft);
    return draft;
  }

  private textOf(file: Summary): string {
    const error = firstError(problemsOf(file, this.index));
    if (error) throw brokenFile(error);
    const content = contentAt(this.root, file.path);
    if (content?.stamp !== file.stamp) throw new StaleChange([file.className || `package ${file.package}`]);
    return content.text;
  }
}

function codeEdits(drafts: Draft[]): FileEdit[] {
  // A removed class takes its file along, and with it any method that the caller does not know of.
  const unlisted = drafts.flatMap((draft) => (draft.definition === null ? [...draft.intended().keys()] : []));
  if (unlisted.length > 0) throw new StaleChange(unlisted);
  const edits = new Map<string, FileEdit>();
  for (const { origin, file } of drafts)
    if (origin) edits.set(origin, { path: origin, before: file.text, after: null });
  for (const draft of drafts) {
    const after = draft.finish();
    if (after !== null)
      edits.set(draft.path, { path: draft.path, before: edits.get(draft.path)?.before ?? null, after });
  }
  return [...edits.values()].filter(({ before, after }) => before !== after);
}
