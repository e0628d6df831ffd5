import type { OperationName, Reply } from '../bridge/operations.ts';
import type { Change } from '../code/change.ts';
import type { Draft } from '../journal/journal.ts';
import type { MountState } from '../mount/mount.ts';
import type { Project } from '../project/project.ts';
import { Refusal } from '../support/errors.ts';
import type { Progress, Watch } from '../support/progress.ts';
import type { Pushed } from '../sync/push.ts';
import type { Committed, SyncSettings, SyncState } from '../sync/synchronizer.ts';

/**
 * Grows when a client and a keeper could misunderstand each other. The framing, the greeting, `status` and `stop`
 * never change, so that any release can see and stop the keeper of any other.
 */
export const PROTOCOL = 1;

/** How a keeper is to run its image. */
export interface Launch extends SyncSettings {
  project: Project;
  image: string;
  vm: string;
  /** For the VM, beside the keeper's own environment. */
  vmEnv?: NodeJS.ProcessEnv;
  window: boolean;
  /** The folder to project the image into, if any. */
  mount?: string;
  /** The Smalltalk file that starts a server of the image's own, relative to the project. */
  script?: string;
  memoryLimitMb: number;
  /** 0 is never. */
  idleMinutes: number;
}

export interface Status {
  phase: 'starting' | 'running' | 'down' | 'stopping';
  keeperPid: number;
  vmPid?: number;
  startedAt: number;
  window: boolean;
  pharo?: string;
  capabilities: string[];
  linked: string[];
}

export interface Stopped {
  saved: boolean;
  saveFault?: string;
}

/** What each of the keeper's requests takes and answers. A service adds its own where it is defined. */
export interface Requests {
  status: [Record<string, never>, Status];
  stop: [{ save: boolean }, Stopped];
  /**
   * Waits until the image runs and is in step. With `unlessLoading` it does not wait for a baseline. With `compare` it
   * looks for `unannounced` changes, unless the image is busy.
   */
  sync: [
    { unlessLoading?: boolean; keepAlive?: boolean; compare?: boolean },
    Status & { state?: SyncState; mount?: MountState; recovered?: string; pushed: Pushed[]; unannounced?: Change[] },
  ];
  call: [{ op: OperationName; params: object; timeoutMs?: number }, Reply & { pushed: Pushed[] }];
  commit: [{ draft: Draft; strict: boolean }, Committed];
  /** `copyTo` is a folder that gets a copy of the saved image. */
  save: [{ copyTo?: string }, { journalPosition: number; bytes: number }];
  /** Waits until the mount is up to date. */
  awaitMount: [Record<string, never>, true];
  /** Answers the definitions that were waiting. */
  confirmRemoval: [{ remove: boolean }, string[]];
  adopt: [{ name: string }, Pushed];
  resolve: [{ key: string; keep: 'image' | 'file' }, Committed];
}

/** The keeper is stopping, and did nothing for this request. It can be made again to the next keeper. */
export class KeeperStopping extends Refusal {}

export type RequestName = keyof Requests;

export type Handlers<Some = Requests> = {
  [Name in keyof Some]: Some[Name] extends [infer Params, infer Result]
    ? (params: Params, watch: Watch) => Promise<Result>
    : never;
};

export type ToKeeper =
  | { token: string; id?: undefined }
  | { id: number; request: RequestName; params: unknown }
  | { id: number; request: 'cancel' };

export type FromKeeper =
  | { id: number; progress: Progress }
  | {
      id: number;
      progress?: undefined;
      result?: unknown;
      error?: string;
      isStopping?: boolean;
      notices: string[];
      standing: string[];
      /** Those of `standing` that may explain a failure. An older keeper names none. */
      causes?: string[];
    };
