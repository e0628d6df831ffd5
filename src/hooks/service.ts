import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Keeper } from '../keeper/keeper.ts';
import type { Handlers } from '../keeper/protocol.ts';
import type { Session } from '../keeper/session.ts';
import { mountNotices } from '../mount/mount.ts';
import { withinOr } from '../support/deadline.ts';
import { lines } from '../support/text.ts';
import { CodeBase } from '../workspace/code-base.ts';
import type { Image } from '../workspace/image.ts';
import { renderBroken, renderNews } from './save-report.ts';
import { changesSaved, SavedFile } from './saved-file.ts';

export interface EditReport {
  /** The paths that this image follows, and that `text` is about. */
  judged: string[];
  text?: string;
  /** Why the others were not judged, where that is worth telling. */
  why?: string;
}

export interface EditReportRequests {
  /** What the last save of some files broke. It starts no VM, and answers within `patienceMs`. */
  editReport: [{ paths: string[]; patienceMs: number }, EditReport];
}

declare module '../keeper/protocol.ts' {
  interface Requests extends EditReportRequests {}
}

export function editReportService(keeper: Keeper): Handlers<EditReportRequests> {
  const { id } = keeper.parts.folder;
  return {
    // The answer comes before the hook gives up, since a client that hangs up would interrupt a load.
    async editReport({ paths, patienceMs }) {
      const busy = (): EditReport => ({
        judged: [],
        why: `Image ${id} is ${keeper.isLoading ? 'loading the baseline' : 'busy'}, and has not judged this edit. The check tool waits for it.`,
      });
      if (keeper.isLoading) return busy();
      // Critiques need no turn of their own, and so hold up no other call.
      const report = keeper
        .whileRunning((session) => session)
        .then((session) => (session ? judge(keeper, session, paths) : { judged: [] }));
      return (await withinOr(Math.max(0, patienceMs), report, undefined)) ?? busy();
    },
  };
}

async function judge(
  keeper: Keeper,
  { sync, description, canReadCode }: Session,
  paths: string[],
): Promise<EditReport> {
  const { checkout, writer, folder, launch } = keeper.parts;
  const { link, state } = sync;
  const mount = keeper.mount?.state;
  const saved = canReadCode ? paths.map((path) => new SavedFile(checkout.root, path)) : [];
  const projected = saved.filter((file) => mount && isPackageFileOf(join(mount.path, 'tonel'), file));
  const own = saved.filter(
    (file) => launch.isLinked && isPackageFileOf(join(checkout.root, checkout.sourceDirectory), file),
  );
  const files = [...own.filter((file) => link.packages.has(file.package)), ...projected];
  const unloaded = own.find((file) => !files.includes(file) && checkout.packageNames().includes(file.package));
  const why = unloaded && `Image ${folder.id} does not have ${unloaded.package}, since the baseline does not load it.`;
  if (files.length === 0) return { judged: [], why };

  // The checks only ever ask an image, and a keeper has its own way to do that.
  const image: Pick<Image, 'ask'> = { ask: (op, params) => link.ask(op, params) };
  const live = { image: image as Image, linked: link.packages, capabilities: description.capabilities };
  const codeBase = new CodeBase(launch.isLinked ? checkout : undefined, live);
  const problems = [...(launch.isLinked ? checkout.problems() : []), ...state.errors, ...(mount?.errors ?? [])];
  const text = lines(
    renderBroken('Pharo did not load this, and still runs the older code', problems, files),
    files.some((file) => file.package.startsWith('BaselineOf')) && state.baselineFault,
    await renderNews(codeBase, changesSaved(writer.journal, files), files),
    mount && projected.length > 0 ? mountNotices({ ...mount, errors: [] }) : [],
  );
  return { judged: files.map(({ path }) => path), text, why };
}

function isPackageFileOf(sourceDirectory: string, { path }: SavedFile): boolean {
  return existsSync(sourceDirectory) && dirname(dirname(path)) === realpathSync.native(sourceDirectory);
}
