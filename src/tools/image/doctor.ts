import { spawnSync } from 'node:child_process';
import { accessSync, constants, existsSync } from 'node:fs';
import { dirname } from 'node:path';
import * as z from 'zod';
import { formatProblem } from '../../code/problem.ts';
import { declarationOf, imageIds } from '../../images/declarations.ts';
import { ImageFolder } from '../../images/image-folder.ts';
import { RELEASE, VERSION } from '../../installation.ts';
import { readRecord } from '../../keeper/record.ts';
import { homeDirectory } from '../../launcher/home.ts';
import { checkImageFile } from '../../launcher/image-file.ts';
import { explainVmFailure } from '../../launcher/vm-failure.ts';
import { findVm } from '../../launcher/vm-location.ts';
import { statusOf } from '../../lifecycle/lifecycle.ts';
import type { Project } from '../../project/project.ts';
import { messageOf, Refusal } from '../../support/errors.ts';
import { count, lines } from '../../support/text.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { defineTool } from '../tool.ts';

interface Check {
  subject: string;
  isFine: boolean;
  /** For a fault, this includes the fix. */
  detail: string;
}

export const doctor = defineTool({
  name: 'doctor',
  effect: 'reads',
  description:
    "Check Node, git, the project, its config, VMs, images, the agent hosts' set-up and the guide, and give the fix for each fault. It starts no image and downloads nothing.",
  input: z.object({}),
  example: '',
  keywords: 'diagnose health setup installation broken troubleshoot',
  async run(_, { workspace }) {
    const checks = [
      await attempt('Node', checkNode),
      await attempt(
        'Git',
        () =>
          spawnSync('git', ['--version'], { encoding: 'utf8' }).stdout?.trim() ??
          'not installed; nothing here needs it',
      ),
      await attempt('Home', checkHome),
      await attempt('Project', () => checkProject(workspace)),
    ];
    let ids: string[] = [];
    checks.push(
      await attempt('Config', () => {
        ids = imageIds(workspace.project);
        return `images: ${ids.join(', ')}`;
      }),
    );
    for (const id of ids) {
      checks.push(
        await attempt(`Image ${id}`, () => checkImage(workspace.project, id)),
        await attempt(`VM for ${id}`, () => checkVm(workspace.project, id)),
      );
    }
    const { inspectHosts } = await import('../../hosts/inspect.ts');
    for (const { topic, ...finding } of inspectHosts(workspace.project.root))
      checks.push({ subject: topic, ...finding });
    return { version: VERSION, checks };
  },
  render: ({ version, checks }) =>
    lines(
      `pharo-agent ${version}`,
      checks.map(({ subject, isFine, detail }) => `${isFine ? 'ok   ' : 'FAULT'} ${subject}: ${detail}`),
    ),
  outcome: ({ checks }) => (checks.every(({ isFine }) => isFine) ? 'done' : 'failed'),
});

async function attempt(subject: string, check: () => string | Promise<string>): Promise<Check> {
  try {
    return { subject, isFine: true, detail: await check() };
  } catch (error) {
    return { subject, isFine: false, detail: messageOf(error) };
  }
}

function checkNode(): string {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major * 1000 + minor < 20_019) throw new Refusal(`${process.version} is too old. Install Node 20.19 or later.`);
  return process.version;
}

function checkHome(): string {
  let existing = homeDirectory();
  while (!existsSync(existing) && dirname(existing) !== existing) existing = dirname(existing);
  try {
    accessSync(existing, constants.W_OK);
  } catch {
    throw new Refusal(`${homeDirectory()} cannot be written. Set PHARO_AGENT_HOME to a folder that can.`);
  }
  return homeDirectory();
}

async function checkProject(workspace: Workspace): Promise<string> {
  const checkout = await workspace.checkout();
  const [error, ...others] = checkout.problems().filter(({ severity }) => severity === 'error');
  if (error)
    throw new Refusal(
      `${formatProblem(error)}${others.length > 0 ? ` (\`pharo-agent check\` lists ${others.length} more)` : ''}`,
    );
  return `${checkout.root}, ${count(checkout.packageNames().length, 'Tonel package')}, ${count(checkout.classNames().length, 'class', 'classes')}`;
}

async function checkImage(project: Project, id: string): Promise<string> {
  const folder = new ImageFolder(project, id);
  const status = await statusOf(folder);
  if (status) {
    const phase = status.phase === 'down' ? 'its VM has ended; the next call restarts it' : status.phase;
    return status.release === RELEASE
      ? phase
      : `${phase}; an upgrade is pending until \`pharo-agent image restart ${id}\``;
  }
  if (!folder.state) {
    const { notes } = await (await import('../../launcher/image-folder.ts')).inspectSource(declarationOf(project, id));
    if (notes.length > 0) throw new Refusal(notes.join(' '));
    return 'not created yet; its first start does that';
  }
  if (readRecord(folder)) return 'its keeper was killed; the next call restarts it';
  checkImageFile(folder.image);
  return 'stopped';
}

function checkVm(project: Project, id: string): string {
  const vm = findVm({
    pharoVersion: new ImageFolder(project, id).state?.pharoVersion,
    vm: declarationOf(project, id).vm,
  });
  if (!vm) return 'not downloaded yet; the first start does that';
  const { status, signal, stdout, stderr, error } = spawnSync(vm, ['--version'], {
    encoding: 'utf8',
    timeout: 10_000,
    windowsHide: true,
  });
  if (status === 0) return `${vm} (${stdout.trim().split('\n')[0]?.slice(0, 60)})`;
  const exit = { code: status ?? (error as NodeJS.ErrnoException | undefined)?.code, signal };
  throw new Refusal(
    explainVmFailure(`${stdout}${stderr}`, exit) ??
      `${vm} does not run: ${stderr?.trim().slice(0, 200)}. Set PHARO_AGENT_VM to one that does.`,
  );
}
