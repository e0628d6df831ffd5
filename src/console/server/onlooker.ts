import type { Caller } from '../../activity/caller.ts';
import { folderOf, imageIds } from '../../images/declarations.ts';
import { KeeperClient } from '../../keeper/client.ts';
import { PROTOCOL } from '../../keeper/protocol.ts';
import { statusOf } from '../../lifecycle/lifecycle.ts';
import type { Watch } from '../../support/progress.ts';
import { callTool } from '../../tools/catalog.ts';
import type { Answer } from '../../tools/tool.ts';
import { Workspace } from '../../workspace/workspace.ts';

export const UNLOGGED: Watch & { caller: Caller } = { caller: { door: 'console', isUnlogged: true } };

/** The page's way to look at a project. It sees the images that run, and neither starts one nor keeps one alive. */
export class Onlooker {
  readonly workspace: Workspace;
  #attending: Promise<string[]> | undefined;

  constructor(directory: string) {
    this.workspace = new Workspace({ directory, watch: true, onlooker: true });
  }

  async look(tool: string, args: Record<string, unknown>): Promise<Answer> {
    // The tool reports a broken config itself, if it needs one.
    const standing = (): Promise<string> => this.attend().then(String, () => '');
    const before = await standing();
    const answer = await callTool(this.workspace, tool, args, UNLOGGED);
    // An image that stopped under the look is no fault of it.
    return answer.outcome === 'refused' && (await standing()) !== before ? this.look(tool, args) : answer;
  }

  /** Holds a connection to each image that runs, and to no other. Answers how each image stands. */
  attend(): Promise<string[]> {
    this.#attending ??= this.#attendAll().finally(() => {
      this.#attending = undefined;
    });
    return this.#attending;
  }

  async #attendAll(): Promise<string[]> {
    return Promise.all(imageIds(this.workspace.project).map((id) => this.#attendTo(id)));
  }

  async #attendTo(id: string): Promise<string> {
    const { project, keepers } = this.workspace;
    const folder = folderOf(project, id);
    const status = await statusOf(folder);
    if (status?.phase !== 'running') {
      keepers.get(id)?.close();
      keepers.delete(id);
    } else if (!keepers.get(id)?.isOpen) {
      const keeper = await KeeperClient.connect(folder);
      if (keeper?.record.protocol === PROTOCOL) keepers.set(id, keeper);
      else keeper?.close();
    }
    return `${id} ${status?.phase} ${status?.vmPid}`;
  }
}
