import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { ImageFolder } from '../images/image-folder.ts';
import { installedPath } from '../installation.ts';
import type { Launch } from './protocol.ts';
import type { VmCommand } from './vm-process.ts';

const BRIDGE_FOLDERS = ['.', 'PharoAgent-Bridge'];

/** Copies this release's bridge beside the image, so that a later upgrade of the package leaves a running keeper alone. */
export function placeBridge(folder: ImageFolder): string {
  const files = BRIDGE_FOLDERS.flatMap((path) =>
    readdirSync(installedPath(`bridge/${path}`))
      .filter((name) => name.endsWith('.st'))
      .sort()
      .map((name) => ({ path, name, text: readFileSync(join(installedPath(`bridge/${path}`), name)) })),
  );
  const hash = createHash('sha256');
  for (const { text } of files) hash.update(text);
  const digest = hash.digest('hex').slice(0, 16);
  const mark = folder.file('bridge', digest);
  if (existsSync(mark)) return digest;
  rmSync(folder.file('bridge'), { recursive: true, force: true });
  for (const path of BRIDGE_FOLDERS) mkdirSync(folder.file('bridge', path), { recursive: true });
  for (const { path, name, text } of files) writeFileSync(folder.file('bridge', path, name), text);
  writeFileSync(mark, '');
  return digest;
}

/** The one form that Pharo 12 to 15 all take. Paths are relative, since some VMs mangle others that are not ASCII. */
export function vmCommand(launch: Launch, folder: ImageFolder, bridgeDigest: string): VmCommand {
  return {
    executable: launch.vm,
    args: [
      '--headless',
      `--maxOldSpaceSize=${launch.memoryLimitMb * 2 ** 20}`,
      // With no limit, the report of an endless recursion takes minutes and hundreds of megabytes.
      '--maxFramesToLog=40',
      basename(folder.image),
      ...(launch.window ? ['--interactive'] : []),
      '--no-default-preferences',
      'st',
      'bridge/boot.st',
    ],
    cwd: folder.path,
    env: {
      ...process.env,
      ...launch.vmEnv,
      PHARO_AGENT_BRIDGE_DIGEST: bridgeDigest,
      PHARO_AGENT_BRIDGE_WINDOW: String(launch.window),
    },
    outlivesKeeper: launch.window,
  };
}
