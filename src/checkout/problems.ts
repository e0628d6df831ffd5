import { posix } from 'node:path';
import { methodName } from '../code/definition.ts';
import type { Problem } from '../code/problem.ts';
import { type FileIndex, ownersIn } from './file-index.ts';
import { PACKAGE_FILE, startOf } from './layout.ts';
import { hashOf, mayHold } from './mentions.ts';
import { definesClass, detailsOf, methodIn, type Summary } from './summary.ts';

const lastCompared = new WeakMap<Summary, { others: Summary[]; problems: Problem[] }>();

/** A file's own problems, and the definitions that another file has too. */
export function problemsOf(file: Summary, index: FileIndex): Problem[] {
  if (file.guests.length === 0 && !index.mayOverlap(file.className)) return file.problems;
  const related = new Set(ownersIn(file).flatMap((className) => index.filesOf(className)));
  const others = [...related].filter((other) => other !== file && index.isPackage(other.package));
  if (others.length === 0) return file.problems;
  const last = lastCompared.get(file);
  if (last?.others.length === others.length && last.others.every((other, at) => other === others[at])) {
    return last.problems;
  }
  const problems = [...file.problems, ...others.flatMap((other) => duplicatesBetween(file, other))];
  lastCompared.set(file, { others, problems: problems.sort((a, b) => a.line - b.line) });
  return problems;
}

export function firstError(problems: readonly Problem[]): Problem | undefined {
  return problems.find(({ severity }) => severity === 'error');
}

/** Across packages a duplicate is only a warning: overrides and packages for other platforms are made that way. */
function duplicatesBetween(file: Summary, other: Summary): Problem[] {
  const inOnePackage = file.package === other.package;
  const problem = (rule: string, name: string, line: number, otherLine: number): Problem => ({
    file: file.path,
    line,
    column: 1,
    severity: inOnePackage ? 'error' : 'warning',
    rule,
    message: `${name} is also defined at ${other.path}:${otherLine}. ${inOnePackage ? 'Remove one' : 'The package that loads last wins'}`,
  });
  if (definesClass(file) && definesClass(other) && file.className === other.className) {
    return [problem('duplicate-class', file.className, detailsOf(file).line, detailsOf(other).line)];
  }
  return detailsOf(file).methods.flatMap(({ entry }) => {
    const mayHaveTwin = mayHold(other.mentions, hashOf(entry.selector, 'implementation'));
    const twin = mayHaveTwin && methodIn(other, methodName(entry));
    return twin ? [problem('duplicate-method', methodName(entry), entry.line, twin.entry.line)] : [];
  });
}

/** One warning for each folder that has Tonel files which Pharo would not load. */
export function looseFolderProblems(index: FileIndex, sourceDirectory: string): Problem[] {
  return index
    .folderNames()
    .filter((folder) => !index.isPackage(folder))
    .sort()
    .map((folder) => ({
      ...startOf(index.filesIn(folder)[0]?.path ?? ''),
      severity: 'warning',
      rule: 'no-package-file',
      message:
        `Pharo does not load this folder. To make it a package, add ${posix.join(sourceDirectory, folder, PACKAGE_FILE)} ` +
        `with Package { #name : '${folder}' }`,
    }));
}
