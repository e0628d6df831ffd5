import type { ImageView } from '../bridge/context-operations.ts';
import type { ImageFolder } from '../images/image-folder.ts';
import type { Status } from '../keeper/protocol.ts';
import type { Project } from '../project/project.ts';
import type { SyncState } from '../sync/synchronizer.ts';

/** What the keeper knows of its image just now. */
export interface LiveImage {
  status: Status;
  /** Missing while the image starts, or is too busy to answer. */
  view?: ImageView;
  sync?: SyncState;
  /** The keeper is busy, and has not taken in the latest edits. */
  isBehind?: boolean;
  /** Grows whenever a file of the checkout changes. Missing where the files are not watched. */
  generation?: number;
}

/** What the layers of one request are made from. */
export interface Situation {
  project: Project;
  question: string;
  folder: ImageFolder;
  /** Missing where the image does not run. */
  live?: LiveImage;
}

/** One part of the context. To add another, list it in layers/catalog.ts. */
export interface Layer {
  /** Its key in the config. */
  name: string;
  title: string;
  /** Whether the prompt hook sends it, unless the config says otherwise. Default: true. */
  inHook?: boolean;
  /** The most important come first, since a cut takes the last. Text that is not ours goes through `quote`. */
  lines(situation: Situation): (string | false | undefined)[] | Promise<(string | false | undefined)[]>;
}

/** `empty` had nothing to say. `failed` and `slow` are left out, and the text names them. */
export type LayerState = 'whole' | 'cut' | 'empty' | 'off' | 'failed' | 'slow';

export interface LayerReport {
  name: string;
  title: string;
  enabled: boolean;
  budget: number;
  state: LayerState;
  /** Why it was cut or left out. */
  reason?: string;
  /** Its part of the context's text. */
  text: string;
  size: number;
}

export interface Context {
  text: string;
  layers: LayerReport[];
}

export interface ContextRequest {
  question: string;
  /** Takes the switches that hold for the prompt hook. */
  forHook?: boolean;
  /** By layer name, switches for this request alone. They outrank the config's. */
  switches?: Record<string, boolean>;
}
