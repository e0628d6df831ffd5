import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { ImageFolder } from '../images/image-folder.ts';
import { installedPath } from '../installation.ts';
import type { Launch } from './protocol.ts';
import type { VmCommand } from './vm-process.ts';

const BRIDGE_FOLDERS = ['.', 'PharoAgent-Bridge'];

/** Copies this release's bridge beside the image, so that a later upgrade of the package leaves a running keeper alone. */
export function placeBridge(folder: ImageFolder): string {
  const digest = createHash('sha256');
  rmSync(folder.file('bridge'), { recursive: true, force: true });
  for (const path of BRIDGE_FOLDERS) {
    const source = installedPath(`bridge/${path}`);
    mkdirSync(folder.file('bridge', path), { recursive: true });
    for (const name of readdirSync(source)
      .filter((each) => each.endsWith('.st'))
      .sort()) {
      const text = readFileSync(join(source, name));
      digest.update(text);
      writeFileSync(folder.file('bridge', path, name), text);
    }
  }
  return digest.digest('hex').slice(0, 16);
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
    env: { ...process.env, PHARO_AGENT_BRIDGE_DIGEST: bridgeDigest, PHARO_AGENT_BRIDGE_WINDOW: String(launch.window) },
    outlivesKeeper: launch.window,
  };
}
