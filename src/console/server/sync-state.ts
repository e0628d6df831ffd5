import type { Definition } from '../../code/definition.ts';
import { formatProblem } from '../../code/problem.ts';
import { folderOf, imageIds } from '../../images/declarations.ts';
import { HeldEdits } from '../../sync/held-edits.ts';
import { standingNotices } from '../../sync/notices.ts';
import type { SyncState } from '../../sync/synchronizer.ts';
import type { Onlooker } from './onlooker.ts';

const PROBLEMS_SHOWN = 50;

export interface Conflict {
  image: string;
  key: string;
  inFile: Definition | null;
  inImage: Definition | null;
}

export interface SyncReport {
  running: string[];
  problems: { image?: string; text: string }[];
  conflicts: Conflict[];
}

/** What keeps the images and the files apart. Conflicts are on disk, so those of a stopped image show too. */
export async function syncReport(onlooker: Onlooker): Promise<SyncReport> {
  const { workspace } = onlooker;
  await onlooker.attend();
  const running = [...workspace.keepers.keys()];
  const problems: SyncReport['problems'] = [];
  for (const image of running) {
    const state = (await onlooker.look('sync', { image, quick: true })).data.state as SyncState | undefined;
    const notices = state ? standingNotices({ ...state, conflicts: [] }, PROBLEMS_SHOWN) : [];
    problems.push(...notices.map((text) => ({ image, text })));
  }
  const checkout = await workspace.checkout();
  const broken = checkout.problems().filter(({ severity }) => severity === 'error');
  for (const text of broken.slice(0, PROBLEMS_SHOWN).map(formatProblem))
    if (!problems.some((each) => each.text.includes(text))) problems.push({ text });
  const conflicts = imageIds(workspace.project).flatMap((image) =>
    new HeldEdits(folderOf(workspace.project, image)).conflicts.map(({ key, image: inImage }) => ({
      image,
      key,
      inFile: checkout.definition(key) ?? null,
      inImage,
    })),
  );
  return { running, problems, conflicts };
}
