import type { Watch } from '../support/progress.ts';
import { findVm, type VmRequest } from './vm-location.ts';

export { type Download, downloadedPharo, listDownloads, pruneDownloads } from './downloads.ts';
export { explainVmFailure } from './vm-failure.ts';
export { findVm, type VmRequest };

/** The VM's executable: the declared one, PHARO_AGENT_VM, one downloaded before, Pharo Launcher's, or a new download. */
export async function resolveVm(request: VmRequest, watch: Watch = {}): Promise<string> {
  return findVm(request) ?? (await import('./vm-install.ts')).installVm(request, watch);
}
