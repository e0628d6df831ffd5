import type { Launch } from './launch.ts';
import type { Site } from './site.ts';

/** The name under which every host knows the server. */
export const SERVER_NAME = 'pharo';

/** One thing that `init` puts into a project for a host. Each method throws `Refusal` for a file that it cannot use. */
export interface Part {
  /** Adds it, or brings it up to date. */
  install(site: Site, launch: Launch): void;
  remove(site: Site): void;
  /** For `doctor`. `fix` is the command that installs it again. */
  inspect?(site: Site, fix: string): Finding | undefined;
  /** Whether the files show, without a record, that `init` has been here. */
  isTrace?(site: Site): boolean;
}

export interface Finding {
  topic: string;
  isFine: boolean;
  /** For a fault, this includes the fix. */
  detail: string;
}

/** An agent host. To support another, write one of these and list it in catalog.ts. */
export interface Host {
  /** The value of `--host`, and the name of its program. */
  name: string;
  title: string;
  /** Files of a project that only this host reads. */
  signs: string[];
  /** Where it keeps the user's settings. */
  userFolder(): string;
  /** The files that it takes instructions from. The first that the user has gets our block. */
  guides: string[];
  /** The one to create where the user has none. */
  newGuide(site: Site): string;
  /** The files that the host reads only while there is no such guide, and the line that keeps one in view. */
  hides?: { paths(site: Site): string[]; line(path: string): string; evenOurs?: boolean };
  /** How many bytes of a guide it reads, where that is not all. */
  guideBytes?: number;
  parts: Part[];
  /** What of the user's own keeps the host from using the set-up, each with its fix. It is not ours to change. */
  obstacles?(site: Site): string[];
  /** What else only the user can do. */
  steps?(site: Site): string[];
}
