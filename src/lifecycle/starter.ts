import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { declarationOf, isLinked } from '../images/declarations.ts';
import type { ImageFolder, ImageState } from '../images/image-folder.ts';
import { Journal } from '../journal/journal.ts';
import { KeeperClient, spawnKeeper } from '../keeper/client.ts';
import { type KeeperRecord, readRecord } from '../keeper/record.ts';
import { findVm } from '../launcher/vm-location.ts';
import { mountOf } from '../mount/location.ts';
import { declareImage, readConfig } from '../project/config.ts';
import type { Project } from '../project/project.ts';
import { clonesOf } from '../repositories/clones.ts';
import { Refusal } from '../support/errors.ts';
import { withPatientLock } from '../support/lock.ts';
import type { Watch } from '../support/progress.ts';
import { usageOf } from './usage.ts';

export interface StartOptions extends Watch {
  window?: boolean;
  /** A tool needed the image, so it stops by itself when idle. */
  onDemand: boolean;
  notify(text: string): void;
}

export function withImageLock<T>(folder: ImageFolder, watch: Watch, work: () => Promise<T>): Promise<T> {
  return withPatientLock(folder.lock, watch, `Waiting for another call that is preparing image ${folder.id}`, work);
}

/** Connects to the image's keeper, after creating the image and starting the keeper where that is still to do. */
export function startKeeper(project: Project, folder: ImageFolder, options: StartOptions): Promise<KeeperClient> {
  return withImageLock(folder, options, async () => {
    const running = await KeeperClient.connect(folder);
    if (running) return running;
    const crashed = readRecord(folder);
    await refuseOrphanedWindow(folder, crashed);
    const declaration = declarationOf(project, folder.id);
    const config = readConfig(project.root);
    const { pharoVersion } = folder.state ?? (await create(project, folder, options));
    const request = { pharoVersion, vm: declaration.vm };
    const vm = findVm(request) ?? (await (await import('../launcher/vm.ts')).resolveVm(request, options));
    const onDemand = options.onDemand && !options.window && crashed?.onDemand !== false;
    await spawnKeeper(
      {
        project,
        image: folder.id,
        vm,
        window: options.window ?? false,
        mount: mountOf(project.root, folder.id),
        isLinked: isLinked(declaration),
        baseline: config.baseline,
        groups: declaration.groups,
        script: declaration.script,
        clones: isLinked(declaration) ? clonesOf(project.root, options.notify) : undefined,
        memoryLimitMb: declaration.memoryLimitMb ?? config.memoryLimitMb,
        idleMinutes: onDemand ? config.idleMinutes : 0,
      },
      folder,
    );
    const client = await KeeperClient.connect(folder);
    if (!client) throw new Refusal(`The keeper of image ${folder.id} ended as soon as it started. See ${folder.log}.`);
    return client;
  });
}

async function create(project: Project, folder: ImageFolder, options: StartOptions): Promise<ImageState> {
  const { createImageFolder } = await import('../launcher/image-folder.ts');
  const declaration = declarationOf(project, folder.id);
  // With no state, the folder is what a killed creation left, and never ran.
  rmSync(folder.path, { recursive: true, force: true });
  const { source, build, pharoVersion, url, notes } = await createImageFolder(declaration, folder.path, options);
  const state = {
    createdAt: new Journal(project).position,
    lineage: randomUUID(),
    source,
    build,
    pharoVersion,
    linked: [],
    setAside: [],
  };
  folder.update(state);
  notes.forEach(options.notify);
  if (url && !declaration.build && readConfig(project.root).images[folder.id]) {
    await declareImage(project.root, folder.id, { ...declaration, url, build });
  }
  return state;
}

/** Two VMs on one image would corrupt its changes file. */
export async function refuseOrphanedWindow(folder: ImageFolder, crashed: KeeperRecord | undefined): Promise<void> {
  const usage = crashed?.window && (await usageOf(crashed.window.pid));
  if (!crashed?.window || !usage || Math.abs(usage.startedAt - crashed.window.startedAt) > 5000) return;
  throw new Refusal(
    `Image ${folder.id} is still open in a window (process ${crashed.window.pid}), but its keeper has ended. ` +
      'Save and quit it there; the next start then shows what was changed meanwhile.',
  );
}
