import { basename, join, sep } from 'node:path';
import * as z from 'zod';
import { type Change, packagesOf, subjectOf } from '../../code/change.ts';
import { packageOf } from '../../code/definition.ts';
import { renderSummary, summarize } from '../../code/summary.ts';
import { count, groupBy, lines, listSome } from '../../support/text.ts';
import type { Call } from '../../workspace/call.ts';
import { Repository } from '../../workspace/repository.ts';
import { diffOf } from '../history/diff.ts';
import { defineTool, imageArgument } from '../tool.ts';

const LOG_LENGTH = 20;

export const repositoryArgument = z
  .string()
  .optional()
  .describe("Its name in Iceberg or the config's dependencies, or its folder. Default: the project's");

interface Result {
  name?: string;
  branch?: string;
  changes?: Change[];
  commits?: { id: string; date: string; author: string; subject: string }[];
  branches?: { name: string; isCurrent: boolean }[];
  repositories?: {
    name: string;
    location: string | null;
    branch: string | null;
    packages: string[];
    changed: number;
    fault?: string;
  }[];
}

export const repository = defineTool({
  name: 'repository',
  effect: 'reads',
  description:
    "List the repositories that Iceberg knows, or show one's uncommitted definitions, their diff, its log or its branches. Remotes are left to git.",
  input: z.object({
    show: z.enum(['status', 'diff', 'log', 'branches', 'list']).default('status').describe('Default: status'),
    repository: repositoryArgument,
    packages: z.array(z.string()).optional().describe('Only these packages'),
    image: imageArgument,
  }),
  bare: ['show', 'repository'],
  example: 'diff --packages Shop-Core',
  keywords: 'not committed yet pending git iceberg version control modified dirty working copy commits head',
  async run({ show, repository: name, packages, image }, call): Promise<Result> {
    if (show === 'list') return { repositories: await list(call, image) };
    const opened = await Repository.open(call, name, image);
    const rowsOf = async (...args: string[]): Promise<string[][]> =>
      (await opened.git(...args))
        .split('\n')
        .filter(Boolean)
        .map((row) => row.split('\0'));
    const common = { name: opened.name, branch: await branchOf(opened) };
    if (show === 'branches') {
      const rows = await rowsOf('branch', '--all', '--format=%(refname:short)%00%(HEAD)');
      return { ...common, branches: rows.map(([branch = '', mark]) => ({ name: branch, isCurrent: mark === '*' })) };
    }
    if (show !== 'log') return { ...common, changes: await opened.changes(packages) };
    const folders = packages?.map((each) => opened.folderOf(each)) ?? [];
    const rows = await rowsOf('log', `--max-count=${LOG_LENGTH}`, '--format=%h%x00%as%x00%an%x00%s', '--', ...folders);
    return {
      ...common,
      commits: rows.map(([id = '', date = '', author = '', subject = '']) => ({ id, date, author, subject })),
    };
  },
  render({ name, branch, changes, commits, branches, repositories }, { show }) {
    if (repositories) return renderList(repositories);
    if (branches)
      return (
        lines(branches.map((each) => `${each.isCurrent ? '*' : ' '} ${each.name}`)) || `${name} has no commit yet.`
      );
    if (commits)
      return lines(
        `${name}, on ${branch}:`,
        commits.map(({ id, date, author, subject }) => `${id} ${date} ${author}: ${subject}`),
      );
    const all = changes ?? [];
    const byPackage = [...groupBy(all, (change) => packageOf(subjectOf(change)))];
    return lines(
      `${name}, on ${branch}: ${all.length === 0 ? 'no uncommitted code' : `${count(all.length, 'uncommitted definition')} in ${count(packagesOf(all).length, 'package')}`}.`,
      show === 'diff'
        ? all.map(diffOf)
        : byPackage.map(([each, own]) => `${each}: ${renderSummary(summarize(own), 20)}`),
    );
  },
  whenCut: () => 'Narrow it with packages.',
});

async function branchOf(opened: Repository): Promise<string> {
  return (await opened.git('branch', '--show-current')).trim() || 'a detached HEAD';
}

/** The project's own comes first, and needs neither an image nor Iceberg. */
async function list(call: Call, image: string | undefined): Promise<NonNullable<Result['repositories']>> {
  const { live, projectPackages } = await call.codeBase(image);
  const known = live?.capabilities.includes('repositories') ? await live.image.ask('repositories', {}) : [];
  const { root } = call.workspace.project;
  const others = known.filter(({ location }) => !location || !`${root}${sep}`.startsWith(join(location, sep)));
  const listed = others.map(({ changes, ...rest }) => ({ ...rest, changed: changes.length }));
  if (projectPackages.length === 0) return listed;
  const own = await Repository.open(call, undefined, image);
  return [
    {
      name: basename(root),
      location: root,
      branch: await branchOf(own),
      packages: projectPackages,
      changed: (await own.changes()).length,
    },
    ...listed,
  ];
}

function renderList(repositories: NonNullable<Result['repositories']>): string {
  const absent = repositories.filter(({ location }) => !location).map(({ name }) => name);
  return (
    lines(
      repositories
        .filter(({ location }) => location)
        .map(
          ({ name, location, branch, packages, changed, fault }) =>
            `${name}: ${location}, on ${branch}, ${count(packages.length, 'loaded package')}, ${fault ?? count(changed, 'uncommitted definition')}`,
        ),
      absent.length > 0 && `With no local clone: ${listSome([...new Set(absent)], 20)}`,
    ) || 'There is no repository.'
  );
}
