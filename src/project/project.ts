import { realpathSync } from 'node:fs';
import { basename, join } from 'node:path';
import { homeDirectory } from '../launcher/home.ts';
import { digest } from '../support/digest.ts';

export interface Project {
  root: string;
  /** Holds the journal, the index and the images. It is outside the project, and each git worktree has its own. */
  stateDirectory: string;
}

export function projectAt(directory: string): Project {
  const root = realpathSync.native(directory);
  const name = basename(root).replace(/[^\w-]+/g, '_');
  return { root, stateDirectory: join(projectsDirectory(), `${name.slice(0, 30)}-${digest(root, 12)}`) };
}

export function projectsDirectory(): string {
  return join(homeDirectory(), 'projects');
}

/** For a keeper, which runs in another folder than the one that a relative PHARO_AGENT_HOME was meant from. */
export function homeOf(project: Project): string {
  return join(project.stateDirectory, '..', '..');
}

export function indexDirectory(project: Project): string {
  return join(project.stateDirectory, 'index');
}
