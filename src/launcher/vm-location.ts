import { accessSync, constants, existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { Refusal } from '../support/errors.ts';
import { homeDirectory } from './home.ts';
import { KNOWN_STABLE, majorCode } from './pharo-version.ts';
import { isFile } from './transfer/disk.ts';

export interface VmRequest {
  /** Such as `130`. An image of unknown version is tried on the stable VM. */
  pharoVersion?: string;
  /** The declaration's own VM. */
  vm?: string;
}

const PLATFORMS: Record<string, string> = {
  'linux x64': 'Linux-x86_64',
  'linux arm64': 'Linux-aarch64',
  'darwin x64': 'Darwin-x86_64',
  'darwin arm64': 'Darwin-arm64',
  'win32 x64': 'Windows-x86_64',
  // There is no ARM build for Windows, which emulates this one.
  'win32 arm64': 'Windows-x86_64',
};

/** The file server's name for a kind of machine, where it has VMs for it. */
export function vmPlatform(os: string = process.platform, processor: string = process.arch): string | undefined {
  return PLATFORMS[`${os} ${processor}`];
}

/** On Linux this is a script that sets up the libraries. On Windows, Pharo.exe has no standard streams. */
export function executableIn(folder: string): string {
  if (process.platform === 'darwin') return join(folder, 'Pharo.app', 'Contents', 'MacOS', 'Pharo');
  return join(folder, process.platform === 'win32' ? 'PharoConsole.exe' : 'pharo');
}

export function vmsFolder(): string {
  return join(homeDirectory(), 'vms');
}

export function vmFolder(version: string): string {
  return join(vmsFolder(), `${version}-${vmPlatform()}`);
}

/** The versions whose VM runs this Pharo, best first: a minor release may have none of its own. */
export function vmVersionsFor(pharoVersion?: string): string[] {
  // An image of unknown version goes on with the VM that was the stable one when it was made.
  if (pharoVersion === undefined) return [KNOWN_STABLE, '130'];
  if (!/^\d{2,3}$/.test(pharoVersion)) {
    throw new Refusal(
      `No VM is published for Pharo version "${pharoVersion}". Set PHARO_AGENT_VM to one that runs it.`,
    );
  }
  return [...new Set([pharoVersion, majorCode(pharoVersion)])];
}

/** The VM that is at hand, with no download or copy. One that the user named but that cannot run is refused. */
export function findVm({ pharoVersion, vm }: VmRequest = {}): string | undefined {
  if (vm) return namedVm(vm, 'The image\'s "vm"');
  if (process.env.PHARO_AGENT_VM) return namedVm(process.env.PHARO_AGENT_VM, 'PHARO_AGENT_VM');
  return vmVersionsFor(pharoVersion).map(vmFolder).map(executableIn).find(isFile);
}

/**
 * Takes the executable, a Pharo.app, or the folder that a VM's zip was unpacked in. The script from get.pharo.org
 * gives way to the VM beside it, since a signal would stop at the script.
 */
function namedVm(path: string, setting: string): string {
  const home = /^(pharo|pharo-ui|Pharo\.app)$/.test(basename(path)) && existsSync(path) ? dirname(path) : path;
  const candidates = [executableIn(join(home, 'pharo-vm')), path, executableIn(path), executableIn(home)];
  const executable = candidates.map((each) => resolve(each)).find(isFile);
  if (!executable) {
    const fault = existsSync(path) ? 'holds no Pharo VM' : 'does not exist';
    throw new Refusal(`${setting} is ${path}, which ${fault}. Name a VM's executable, or unset it to download one.`);
  }
  try {
    accessSync(executable, constants.X_OK);
  } catch {
    throw new Refusal(`${setting} is ${executable}, which is not executable. Make it so with chmod +x.`);
  }
  return executable;
}
