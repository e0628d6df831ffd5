import { existsSync, realpathSync } from 'node:fs';
import { basename, posix, resolve } from 'node:path';
import { Checkout } from '../checkout/checkout.ts';
import { despiteSaves } from '../checkout/files-moved-on.ts';
import { type Change, isEffective } from '../code/change.ts';
import { type Definition, keyOf } from '../code/definition.ts';
import { formatProblem } from '../code/problem.ts';
import { indexDirectory, projectAt } from '../project/project.ts';
import { dependencyFolders } from '../repositories/clones.ts';
import { git, readObjects } from '../repositories/git.ts';
import { definitionsOf, readTonel } from '../smalltalk/tonel/reader.ts';
import { asStored } from '../smalltalk/tonel/stored.ts';
import { Refusal } from '../support/errors.ts';
import { didYouMean } from '../support/nearest.ts';
import { listSome } from '../support/text.ts';
import type { Call } from './call.ts';
import type { CodeBase, Live } from './code-base.ts';

/**
 * A git repository of Tonel packages, as the image's code stands to its last commit. For the project that code is the
 * checkout; for any other it is only in the image until it is committed.
 */
export class Repository {
  readonly codeBase: CodeBase;
  readonly checkout: Checkout;
  readonly isProject: boolean;

  /** The project's, or the one that a name in Iceberg or the config, or a folder, stands for. */
  static async open(call: Call, name: string | undefined, image: string | undefined): Promise<Repository> {
    const { root } = call.workspace.project;
    const isProject = name === undefined || name === basename(root);
    const codeBase = await call.codeBase(image, { needsImage: !isProject });
    const location = isProject ? root : await locate(call, codeBase.live as Live, name);
    if (location === root) {
      if (codeBase.checkout) return new Repository(codeBase, codeBase.checkout, true);
      throw new Refusal("A scratch image or a fork has no part in the project's repository. Leave image out.");
    }
    const checkout = new Checkout({ root: location, cacheDirectory: indexDirectory(projectAt(location)) });
    await checkout.refresh();
    return new Repository(codeBase, checkout, false);
  }

  private constructor(codeBase: CodeBase, checkout: Checkout, isProject: boolean) {
    this.codeBase = codeBase;
    this.checkout = checkout;
    this.isProject = isProject;
  }

  get name(): string {
    return basename(this.checkout.root);
  }

  git(...args: string[]): Promise<string> {
    return git(this.checkout.root, args);
  }

  folderOf(packageName: string): string {
    return posix.join(this.checkout.sourceDirectory, packageName);
  }

  /** The files of these packages, or of all, that differ from the last commit. Paths are from the project's root. */
  async uncommittedFiles(packages?: string[]): Promise<string[]> {
    const folders = packages?.map((name) => this.folderOf(name)) ?? [this.checkout.sourceDirectory || '.'];
    const prefix = (await this.git('rev-parse', '--show-prefix')).replace(/\n$/, '');
    const rows = await this.git(
      'status',
      '--porcelain',
      '-z',
      '--no-renames',
      '--untracked-files=all',
      '--',
      ...folders,
    );
    return rows.split('\0').flatMap((row) => row.slice(3 + prefix.length) || []);
  }

  /** Git cannot commit part of a merge, and staging a path would wipe its record of the conflict. */
  async refuseMerge(): Promise<void> {
    const isMerging = await this.git('rev-parse', '--quiet', '--verify', 'MERGE_HEAD').then(Boolean, () => false);
    if (isMerging || (await this.git('ls-files', '--unmerged'))) {
      throw new Refusal(`${this.name} is in the middle of a merge. Finish or abort that with git first.`);
    }
  }

  /** From the last commit to the code as it is now, in these packages or in all. */
  async changes(wanted?: string[]): Promise<Change[]> {
    const committed = await this.#committedFiles();
    const known = new Set([...this.checkout.packageNames(), ...[...committed.keys()].map(packageOfPath)]);
    const unknown = wanted?.find((name) => !known.has(name));
    if (unknown)
      throw new Refusal(
        `${this.name} has no package ${unknown}.${didYouMean(unknown, known) || ` It has ${listSome([...known], 10)}.`}`,
      );
    const { paths, now } = this.isProject
      ? await despiteSaves(
          () => this.#inFiles(wanted),
          () => this.checkout.refresh(),
        )
      : await this.#inImage(wanted, [...committed.keys()]);
    const earlier = paths.filter((path) => committed.has(path));
    const texts = await readObjects(
      this.checkout.root,
      earlier.map((path) => committed.get(path) as string),
    );
    const before = byKey(
      earlier.flatMap((path, index) => definitionsOf(readTonel(texts[index] as string, packageOfPath(path)))),
    );
    const after = byKey(now);
    return [...new Set([...before.keys(), ...after.keys()])]
      .map((key) => ({ before: before.get(key) ?? null, after: after.get(key) ?? null }))
      .filter(isEffective);
  }

  async #inFiles(packages: string[] | undefined): Promise<{ paths: string[]; now: Definition[] }> {
    const paths = await this.uncommittedFiles(packages);
    const broken = this.checkout.problems().find(({ file, severity }) => severity === 'error' && paths.includes(file));
    if (broken) throw new Refusal(`Mend this first, or use git itself: ${formatProblem(broken)}`);
    return { paths, now: paths.flatMap((path) => this.checkout.definitionsIn(path)) };
  }

  /** A package that is not loaded is never taken as deleted. */
  async #inImage(packages: string[] | undefined, committed: string[]): Promise<{ paths: string[]; now: Definition[] }> {
    const now = await (this.codeBase.live as Live).image.ask('packages', {
      names: packages ?? this.checkout.packageNames(),
    });
    const loaded = new Set(now.flatMap((each) => (each.kind === 'package' ? each.name : [])));
    return { paths: committed.filter((path) => loaded.has(packageOfPath(path))), now: now.map(asStored) };
  }

  /** The id of each Tonel file of the last commit, by path. A repository with no commit has none. */
  async #committedFiles(): Promise<Map<string, string>> {
    await this.git('rev-parse', '--git-dir');
    const rows = await this.git('ls-tree', '-r', '-z', 'HEAD', '--', this.checkout.sourceDirectory || '.').catch(
      () => '',
    );
    const files = rows.split('\0').flatMap((row) => {
      const [, id = '', path = ''] = /^\d+ blob (\w+)\t(.*\.st)$/s.exec(row) ?? [];
      return path && posix.dirname(path) === this.folderOf(packageOfPath(path)) ? [[path, id] as const] : [];
    });
    return new Map(files);
  }
}

function packageOfPath(path: string): string {
  return posix.basename(posix.dirname(path));
}

function byKey(definitions: Definition[]): Map<string, Definition> {
  return new Map(definitions.map((each) => [keyOf(each), each]));
}

async function locate(call: Call, { image, capabilities }: Live, name: string): Promise<string> {
  const { project, options } = call.workspace;
  const folder = dependencyFolders(project.root).get(name) ?? resolve(options.directory, name);
  if (existsSync(folder)) return realpathSync.native(folder);
  const known = capabilities.includes('repositories') ? await image.ask('repositories', {}) : [];
  const found = known.find((each) => each.name === name);
  if (found?.location && existsSync(found.location)) return realpathSync.native(found.location);
  if (found)
    throw new Refusal(
      `Iceberg has no clone of ${name}. Clone it with git, and give that folder to repository_register.`,
    );
  const near = didYouMean(
    name,
    known.map((each) => each.name),
  );
  throw new Refusal(`There is no repository ${name}.${near} Give a name that the repository tool lists, or a folder.`);
}
