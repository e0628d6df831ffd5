import { basename } from 'node:path';
import { formatProblem } from '../../code/problem.ts';
import { declarationOf, defaultImageId, imageIds, isLinked } from '../../images/declarations.ts';
import { ImageFolder } from '../../images/image-folder.ts';
import { readRecord } from '../../keeper/record.ts';
import { dependencyFolders } from '../../repositories/clones.ts';
import { messageOf } from '../../support/errors.ts';
import { listSome } from '../../support/text.ts';
import { HeldEdits } from '../../sync/held-edits.ts';
import { askKeeper } from '../ask-keeper.ts';
import type { Layer, Situation } from '../layer.ts';
import { quote } from '../text.ts';
import { workingCopyAt } from '../working-copy.ts';

const STATUS_PATIENCE_MS = 200;
const MOST_FAULTS = 5;
const MOST_PACKAGES = 12;

export const project: Layer = {
  name: 'project',
  title: 'Project',
  async lines(situation) {
    const [own, images, others] = await Promise.all([
      describeCheckout(situation).catch((error: unknown) => [gitFault(error)]),
      Promise.all(imageIds(situation.project).map((id) => describeImage(situation, id))),
      describeOtherClones(situation),
    ]);
    return [...own, `Images: ${images.join('; ')}`, ...describeFaults(situation), ...others];
  },
};

async function describeCheckout({ project: { root }, live }: Situation): Promise<string[]> {
  const copy = workingCopyAt(root);
  const [head, modified] = await Promise.all([copy.head(), copy.uncommittedPackages(live?.generation)]);
  const name = `${quote(basename(root))} at ${quote(root, 300)}`;
  if (!head) return [`Project ${name}, which is not in a git repository`];
  return [
    `Repository ${name}, ${describeHead(head)}`,
    modified.length > 0
      ? `Packages with uncommitted changes: ${quoted(modified)}`
      : 'No package has uncommitted changes',
  ];
}

async function describeImage({ project, folder: own, live }: Situation, id: string): Promise<string> {
  const folder = new ImageFolder(project, id);
  const status = (id === own.id && live?.status) || (await askKeeper(folder, 'status', {}, STATUS_PATIENCE_MS));
  const idle = readRecord(folder) ? 'not answering' : folder.state ? 'stopped' : 'not created yet';
  const facts = [
    status?.phase === 'down' ? 'crashed' : (status?.phase ?? idle),
    status?.window && 'with a window',
    !isLinked(declarationOf(project, id)) && 'not linked to the checkout',
    id === defaultImageId(project) && 'the default',
  ];
  return `${id} (${facts.filter(Boolean).join(', ')})`;
}

/** Those that Iceberg knows, and those that the config names. */
async function describeOtherClones({ project: { root }, live }: Situation): Promise<string[]> {
  const inConfig = [...dependencyFolders(root)].map(([name, location]) => ({ name, location, modified: [] }));
  const clones = [...(live?.view?.repositories ?? []), ...inConfig];
  const seen = new Set([workingCopyAt(root).topLevel, undefined]);
  const described = clones.map(async ({ name, location, modified }) => {
    const copy = workingCopyAt(location);
    if (seen.has(copy.topLevel)) return [];
    seen.add(copy.topLevel);
    const head = await copy.head();
    const changes = modified.length > 0 ? `, with uncommitted changes in ${quoted(modified)}` : '';
    return head ? `Repository ${quote(name)} at ${quote(location, 300)}, ${describeHead(head)}${changes}` : [];
  });
  return (await Promise.all(described.map((each) => each.catch(gitFault)))).flat();
}

function describeFaults({ folder, live }: Situation): string[] {
  const { errors = [], baselineFault, unadopted = [] } = live?.sync ?? {};
  const { conflicts, waiting } = live?.sync ?? new HeldEdits(folder);
  const faults = [
    ...(live?.isBehind ? ['The image is busy, so the latest edits may not be synced yet'] : []),
    ...errors.map((each) => `Sync error, so the image runs the older code: ${quote(formatProblem(each), 300)}`),
    ...(baselineFault ? [`Sync error in the baseline: ${quote(baselineFault, 300)}`] : []),
    ...conflicts.map(({ key }) => `Sync conflict, for the resolve tool: ${quote(key)} changed in image and file`),
    ...waiting.map(({ key, waitingFor = '' }) => `Not yet written to its file: ${quote(key)}, ${quote(waitingFor)}`),
    ...(unadopted.length > 0 ? [`Packages only in the image, for the adopt tool: ${quoted(unadopted)}`] : []),
  ];
  const more = faults.length - MOST_FAULTS;
  return more > 0 ? [...faults.slice(0, MOST_FAULTS), `${more} more, which the sync tool lists`] : faults;
}

function gitFault(error: unknown): string {
  return `Git could not be read: ${quote(messageOf(error), 300)}`;
}

function describeHead({ branch, commit }: { branch?: string; commit?: string }): string {
  return branch ? `on branch ${quote(branch)}` : `on no branch, at commit ${commit}`;
}

function quoted(names: string[]): string {
  return listSome(
    names.map((name) => quote(name)),
    MOST_PACKAGES,
  );
}
