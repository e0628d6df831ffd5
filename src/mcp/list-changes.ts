import type { Server } from '@modelcontextprotocol/server';
import { isPharoProject } from '../checkout/layout.ts';
import { watchOffers } from '../extensions/watch.ts';
import { stampOfPromptFolder } from '../prompts/files/folder.ts';
import type { Workspace } from '../workspace/workspace.ts';

const INTERVAL_MS = 500;

type List = 'prompts' | 'resources';

/** Tells the client when a list that it has asked for is out of date. Until it asks, nothing is watched. */
export class ListChanges {
  readonly #server: Server;
  readonly #workspace: Workspace;
  readonly #followed = new Set<List>();

  constructor(server: Server, workspace: Workspace) {
    this.#server = server;
    this.#workspace = workspace;
  }

  followPrompts(): void {
    if (!this.#follow('prompts')) return;
    // The folder comes and goes, which rules out a watcher.
    const look = this.#onNews('prompts', () => stampOfPromptFolder(this.#workspace.project.root));
    setInterval(look, INTERVAL_MS).unref();
  }

  async followResources(): Promise<void> {
    if (!this.#follow('resources') || !isPharoProject(this.#workspace.project.root)) return;
    const checkout = await this.#workspace.checkout();
    const names = (): string => [...checkout.packageNames(), ...checkout.classNames()].sort().join();
    checkout.onChange(this.#onNews('resources', names));
  }

  /** Answers whether the list is new to the client. */
  #follow(list: List): boolean {
    if (this.#followed.has(list)) return false;
    this.#followed.add(list);
    if (this.#followed.size === 1) watchOffers(this.#workspace, (kind) => kind !== 'tools' && this.#tell(kind));
    return true;
  }

  #onNews(list: List, stampOf: () => string): () => void {
    let seen = stampOf();
    return () => {
      const now = stampOf();
      if (now !== seen) this.#tell(list);
      seen = now;
    };
  }

  #tell(list: List): void {
    if (!this.#followed.has(list)) return;
    const sent = list === 'prompts' ? this.#server.sendPromptListChanged() : this.#server.sendResourceListChanged();
    sent.catch(() => {});
  }
}
