import type { Change } from '../code/change.ts';
import { formatProblem } from '../code/problem.ts';
import { declarationOf, folderOf, isLinked } from '../images/declarations.ts';
import type { Listener } from '../keeper/client.ts';
import type { Watch } from '../support/progress.ts';
import { section } from '../support/text.ts';
import { CodeBase } from './code-base.ts';
import { Image } from './image.ts';
import type { Workspace } from './workspace.ts';

/** How a caller follows a tool call, and has the last word on it. */
export interface Oversight extends Watch {
  /** Gets a change set just before it is applied, and throws a Refusal to stop it. */
  confirm?(changes: Change[]): Promise<void>;
}

/** One tool call: its way to the checkout and the images, and what they have to say beside its answer. */
export class Call implements Oversight {
  readonly workspace: Workspace;
  readonly signal: Watch['signal'];
  readonly onProgress: Watch['onProgress'];
  readonly confirm: Oversight['confirm'];
  /** What is wrong for now. A tool that reports it in full clears it. */
  standing: string[] = [];
  #causes: string[] = [];
  readonly #once = new Set<string>();

  constructor(workspace: Workspace, { signal, onProgress, confirm }: Oversight) {
    this.workspace = workspace;
    this.signal = signal;
    this.onProgress = onProgress;
    this.confirm = confirm;
  }

  get notices(): string[] {
    return [...this.#once, ...this.standing];
  }

  /** Those of the notices that may explain a failure. */
  get causes(): string[] {
    return this.#causes.filter((each) => this.standing.includes(each));
  }

  get listener(): Listener {
    return {
      signal: this.signal,
      onProgress: this.onProgress,
      onNotices: (once, standing, causes) => {
        for (const text of once) this.notify(text);
        this.standing = standing;
        this.#causes = causes;
      },
    };
  }

  notify(text: string): void {
    this.#once.add(text);
  }

  /** The project's default one, where no id is given. */
  image(id?: string): Image {
    return new Image(this, folderOf(this.workspace.project, id));
  }

  /**
   * The code that a tool works on: the checkout, with the image where that runs, is named or is `needed`.
   * A scratch image or a fork stands alone.
   */
  async codeBase(imageId?: string, { needsImage = false, mayOvertakeLoad = false } = {}): Promise<CodeBase> {
    const image = this.image(imageId);
    const standsAlone = !isLinked(declarationOf(this.workspace.project, image.id));
    if (!needsImage && !standsAlone && imageId === undefined && !image.isUp) return this.checkoutAlone();
    const status = await image.request('sync', { unlessLoading: mayOvertakeLoad });
    if (!status.state) {
      this.notify(`Image ${image.id} is still loading the project.`);
      return this.checkoutAlone();
    }
    const live = { image, linked: new Set(status.linked), capabilities: status.capabilities };
    return new CodeBase(standsAlone ? undefined : await this.workspace.checkout(), live);
  }

  /** Where no image runs, the libraries stand in for it. Opening them takes a while, so ask only after a miss. */
  async withLibraries(codeBase: CodeBase): Promise<CodeBase> {
    if (codeBase.live || codeBase.libraries.length > 0) return codeBase;
    const libraries = await this.workspace.libraries.open(this);
    return libraries.length > 0 ? new CodeBase(codeBase.checkout, undefined, libraries) : codeBase;
  }

  async checkoutAlone(): Promise<CodeBase> {
    const checkout = await this.workspace.checkout();
    const errors = checkout.problems().filter(({ severity }) => severity === 'error');
    this.standing = errors.length > 0 ? [section('Broken, and read only in part', errors.map(formatProblem), 3)] : [];
    if (errors.length === 0 && checkout.files().length === 0)
      this.standing = [
        `${this.workspace.project.root} holds no Tonel package. If that is unexpected, run this inside your project.`,
      ];
    return new CodeBase(checkout, undefined);
  }
}
