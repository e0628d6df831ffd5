import { join } from 'node:path';
import { ActivityLog } from '../../activity/log.ts';
import type { Checkout } from '../../checkout/checkout.ts';
import { KINDS } from '../../context/memory/memory-file.ts';
import { memoryStore } from '../../context/memory/store.ts';
import { planFile } from '../../context/plans/plan.ts';
import { folderOf, imageIds } from '../../images/declarations.ts';
import { Jobs } from '../../jobs/jobs.ts';
import { startPatiently } from '../../jobs/patience.ts';
import { configPaths } from '../../project/config-file.ts';
import { within } from '../../support/deadline.ts';
import { callTool } from '../../tools/catalog.ts';
import type { Answer } from '../../tools/tool.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { Chats } from './chats.ts';
import type { Listener } from './news.ts';
import { Onlooker, UNLOGGED } from './onlooker.ts';
import { changedAt, Pulse } from './pulse.ts';
import type { ConsoleOptions } from './start.ts';

/** An action that takes longer is listed among the jobs, where it shows its progress and can be cancelled. */
const JOB_AFTER_MS = 500;
const CLOSING_MS = 2000;

/** What a running console holds of its project. */
export class Services {
  /** For what the person asks to have done. */
  readonly workspace: Workspace;
  readonly onlooker: Onlooker;
  readonly activity: ActivityLog;
  readonly chats: Chats;
  readonly #jobs: Jobs;
  readonly #pulse: Pulse;

  constructor(workspace: Workspace, options: ConsoleOptions) {
    const { project } = workspace;
    const onlooker = new Onlooker(workspace.options.directory);
    this.workspace = workspace;
    this.onlooker = onlooker;
    this.activity = new ActivityLog(project);
    this.chats = new Chats(workspace, options);
    this.#jobs = new Jobs(project);
    const heldEdits = (): string[] => imageIds(project).map((id) => folderOf(project, id).file('held-edits.json'));
    const memoryFolders = Object.values(memoryStore(project).folders).flatMap((folder) =>
      KINDS.map((kind) => join(folder, kind)),
    );
    let checkout: Checkout | undefined;
    this.#pulse = new Pulse({
      calls: () => this.activity.stamp,
      journal: () => workspace.writer.journal.position,
      code: async () => {
        if (!checkout) {
          checkout = await onlooker.workspace.checkout();
          // It takes in saves by itself only while somebody listens.
          checkout.onChange(() => {});
        }
        return checkout.generation;
      },
      images: async () => [await onlooker.attend(), changedAt(...heldEdits())],
      jobs: () => changedAt(this.#jobs.directory),
      chats: () => changedAt(this.chats.store.folder),
      context: () => changedAt(...Object.values(configPaths(project.root)), planFile(project), ...memoryFolders),
    });
  }

  subscribe(listener: Listener): () => void {
    const endings = [this.chats.subscribe(listener), this.#pulse.subscribe(listener)];
    return () => {
      for (const end of endings) end();
    };
  }

  /** An onlooker takes a crashed image for a stopped one. The list has to tell them apart, and starts none anyway. */
  look(tool: string, args: Record<string, unknown>): Promise<Answer> {
    return tool === 'image_list' ? callTool(this.workspace, tool, args, UNLOGGED) : this.onlooker.look(tool, args);
  }

  /** The call goes on to its end even if the page is closed. */
  act(tool: string, args: Record<string, unknown>): Promise<Answer> {
    const patience = { ms: JOB_AFTER_MS, jobs: () => this.#jobs };
    return startPatiently(tool, (watch) => callTool(this.workspace, tool, args, watch), patience).answer;
  }

  /** Each answer under way is given a moment to note in its chat that it was cancelled. */
  async close(): Promise<void> {
    const cancelled = Promise.all([...this.chats.open.values()].map((chat) => chat.cancel()));
    await within(CLOSING_MS, cancelled);
    this.workspace.close();
    this.onlooker.workspace.close();
  }
}
