import { constants } from 'node:fs';
import { chmod, cp, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '../support/errors.ts';
import { writeStored } from '../support/json-file.ts';
import type { Watch } from '../support/progress.ts';
import { launcherFolders } from './installed-launcher.ts';
import { majorCode } from './pharo-version.ts';
import { createWhole, isFile, remove, withDownloadLock, withPartialFolder } from './transfer/disk.ts';
import { FILE_SERVER, mirrored, redacted } from './transfer/urls.ts';
import type { Zip } from './transfer/zip.ts';
import { executableIn, findVm, type VmRequest, vmFolder, vmPlatform, vmsFolder, vmVersionsFor } from './vm-location.ts';

const FORMAT = 1;
const OWN_VM = 'To use a VM that you already have, set PHARO_AGENT_VM to its executable.';

/** Puts a VM under the home folder, and answers its executable. */
export async function installVm(request: VmRequest, watch: Watch): Promise<string> {
  if (!vmPlatform()) throw new Refusal(`Pharo publishes no VM for ${process.platform} on ${process.arch}. ${OWN_VM}`);
  const versions = vmVersionsFor(request.pharoVersion);
  // 13.0 and 13.1 may end up with the same VM, so they share a lock.
  return withDownloadLock(vmFolder(majorCode(versions[0] as string)), watch, async () => {
    return findVm(request) ?? (await copyLauncherVm(versions, watch)) ?? downloadVm(versions, watch);
  });
}

async function copyLauncherVm(versions: string[], watch: Watch): Promise<string | undefined> {
  const stores = launcherFolders().vms;
  for (const version of versions) {
    // The Launcher calls every 64-bit VM x64, on ARM too.
    const source = stores.map((store) => join(store, `${version}-x64`)).find((each) => isFile(executableIn(each)));
    if (!source) continue;
    watch.onProgress?.({ message: `Copying the VM in ${source}` });
    const options = { recursive: true, verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE };
    return install(version, source, async (folder) => cp(await realpath(source), folder, options));
  }
  return undefined;
}

async function downloadVm(versions: string[], watch: Watch): Promise<string> {
  const { fetchFile, DownloadRefusal } = await import('./transfer/http.ts');
  const { unzip } = await import('./transfer/zip.ts');
  const tried: string[] = [];
  return withPartialFolder(vmsFolder(), async (partial) => {
    for (const version of versions) {
      for (const channel of ['stable', 'latest']) {
        const url = `${FILE_SERVER}get-files/${version}/pharo-vm-${vmPlatform()}-${channel}.zip`;
        const zip: Zip = { path: join(partial, 'vm.zip'), label: redacted(mirrored(url)) };
        try {
          await fetchFile(url, zip.path, watch);
          return await install(version, zip.label, (folder) => unzip(zip, folder, watch));
        } catch (error) {
          if (!(error instanceof DownloadRefusal)) throw error;
          // Object stores answer 403 for a file that is not there.
          if (error.status !== 404 && error.status !== 403) {
            throw new Refusal(
              `${error.summary} Check the network and HTTPS_PROXY, or set PHARO_AGENT_MIRROR. ${OWN_VM}`,
            );
          }
          tried.push(zip.label);
        }
      }
    }
    throw new Refusal(`The file server has no VM for this image and machine at ${tried.join(' or ')}. ${OWN_VM}`);
  });
}

async function install(version: string, source: string, fill: (folder: string) => Promise<void>): Promise<string> {
  const target = vmFolder(version);
  await createWhole(target, async (folder) => {
    await fill(folder);
    if (!isFile(executableIn(folder))) {
      throw new Refusal(`${source} is not a Pharo VM for this machine: it lacks ${executableIn('')}. ${OWN_VM}`);
    }
    // A zip that was made without Unix modes has no execute bits to restore.
    for (const path of [executableIn(folder), join(folder, 'lib', 'pharo')].filter(isFile)) await chmod(path, 0o755);
    writeStored(join(folder, 'origin.json'), FORMAT, { source, installedAt: new Date().toISOString() });
    // Anything there has lost its executable.
    await remove(target);
  });
  return executableIn(target);
}
