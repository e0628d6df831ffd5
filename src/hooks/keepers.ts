import { existsSync } from 'node:fs';
import { ImageFolder } from '../images/image-folder.ts';
import { KeeperClient } from '../keeper/client.ts';
import { PROTOCOL } from '../keeper/protocol.ts';
import type { Project } from '../project/project.ts';

/** Connects to each keeper of a project that answers, the default image's first. It starts and writes nothing. */
export async function* runningKeepers(project: Project): AsyncGenerator<KeeperClient> {
  const folders = ImageFolder.idsIn(project)
    .map((id) => new ImageFolder(project, id))
    .filter((folder) => existsSync(folder.file('keeper.json')));
  if (folders.length > 1) {
    // Reading the config loads its schema, which one image alone does not call for.
    const first = (await import('../images/declarations.ts')).defaultImageId(project);
    folders.sort((a, b) => Number(b.id === first) - Number(a.id === first));
  }
  for (const folder of folders) {
    const keeper = await KeeperClient.connect(folder);
    try {
      if (keeper?.record.protocol === PROTOCOL) yield keeper;
    } finally {
      keeper?.close();
    }
  }
}
