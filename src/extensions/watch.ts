import { statSync } from 'node:fs';
import { join } from 'node:path';
import { ImageFolder } from '../images/image-folder.ts';
import type { Project } from '../project/project.ts';
import { namesIn } from '../support/paths.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { lastOffers, type Offer, offersFile } from './offer.ts';

const INTERVAL_MS = 500;
const LISTS = { prompts: ['prompt'], resources: ['resource', 'template'], tools: ['tool'] };

type List = keyof typeof LISTS;

/**
 * Tells when what the project's images offer has changed. It looks at the files that their keepers leave, so it
 * reaches no image. The folders come and go, which rules out a watcher; a look is one `stat` for each image.
 */
export function watchOffers(workspace: Workspace, onChange: (kind: List) => void): () => void {
  let stamp: string | undefined;
  const seen = new Map<List, string>();
  const look = (): void => {
    const folders = foldersOf(workspace.project);
    const latest = folders.map(stampOf).join();
    if (latest === stamp) return;
    stamp = latest;
    const offers = folders.flatMap((folder) => lastOffers(folder).offers);
    for (const list of Object.keys(LISTS) as List[]) {
      const [before, now] = [seen.get(list), digestOf(offers, list)];
      seen.set(list, now);
      if (before !== undefined && before !== now) onChange(list);
    }
  };
  look();
  const timer = setInterval(look, INTERVAL_MS).unref();
  return () => clearInterval(timer);
}

function foldersOf(project: Project): ImageFolder[] {
  return namesIn(join(project.stateDirectory, 'images')).map((id) => new ImageFolder(project, id));
}

function stampOf(folder: ImageFolder): string {
  try {
    const { ino, mtimeMs } = statSync(offersFile(folder));
    return `${folder.id} ${ino} ${mtimeMs}`;
  } catch {
    return '';
  }
}

function digestOf(offers: Offer[], list: List): string {
  return JSON.stringify(offers.filter(({ kind }) => LISTS[list].includes(kind)));
}
