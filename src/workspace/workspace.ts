import { Checkout } from '../checkout/checkout.ts';
import { findProjectRoot } from '../checkout/layout.ts';
import type { KeeperClient } from '../keeper/client.ts';
import { indexDirectory, type Project, projectAt } from '../project/project.ts';
import { ProjectWriter } from '../sync/writer.ts';
import { Libraries } from './libraries.ts';

export interface WorkspaceOptions {
  directory: string;
  /** For a process that makes many calls: it follows the files instead of scanning them each time. */
  watch?: boolean;
  /** Only tools that change nothing are offered, and no image is started. */
  readOnly?: boolean;
  /** It only looks, through the keepers that it is given: it starts no image, and keeps no idle one alive. */
  onlooker?: boolean;
}

/** What one process keeps of a project between calls. Nothing is opened until a call needs it. */
export class Workspace {
  readonly options: WorkspaceOptions;
  /** By image id. */
  readonly keepers = new Map<string, KeeperClient>();
  #project: Project | undefined;
  #writer: ProjectWriter | undefined;
  #checkout: Checkout | undefined;
  #libraries: Libraries | undefined;

  constructor(options: WorkspaceOptions) {
    this.options = options;
  }

  get project(): Project {
    this.#project ??= projectAt(findProjectRoot(this.options.directory));
    return this.#project;
  }

  get writer(): ProjectWriter {
    this.#writer ??= new ProjectWriter(this.project);
    return this.#writer;
  }

  get libraries(): Libraries {
    this.#libraries ??= new Libraries(this.project);
    return this.#libraries;
  }

  /** With every save that came before this call. */
  async checkout(): Promise<Checkout> {
    const { project } = this;
    this.#checkout ??= new Checkout({
      root: project.root,
      cacheDirectory: indexDirectory(project),
      watch: this.options.watch,
    });
    await this.writer.recover();
    await this.#checkout.refresh();
    return this.#checkout;
  }

  close(): void {
    this.#checkout?.close();
    this.#libraries?.close();
    for (const keeper of this.keepers.values()) keeper.close();
  }
}
