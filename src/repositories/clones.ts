import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readLayout } from '../checkout/layout.ts';
import { readConfig } from '../project/config.ts';
import { Refusal } from '../support/errors.ts';

const PREFIX = 'BaselineOf';

export interface Clone {
  /** As Metacello takes it. */
  url: string;
  /** Without `BaselineOf`. */
  baselines: string[];
}

/** A project's folder, in Tonel or in FileTree. */
export function cloneAt(folder: string): Clone {
  if (!existsSync(folder)) throw new Refusal(`There is no folder ${folder}.`);
  const directory = join(folder, readLayout(folder).sourceDirectory);
  const names = existsSync(directory) ? readdirSync(directory).filter((name) => name.startsWith(PREFIX)) : [];
  if (names.length === 0)
    throw new Refusal(`${directory} holds no ${PREFIX}… package. Give the root of a Pharo project.`);
  const scheme = names.some((name) => name.endsWith('.package')) ? 'filetree' : 'tonel';
  return {
    url: `${scheme}://${directory}`,
    baselines: names.map((name) => name.slice(PREFIX.length).replace(/\.package$/, '')),
  };
}

/** The folders that the config names for the project's dependencies, by baseline name. */
export function dependencyFolders(root: string): Map<string, string> {
  return new Map(
    Object.entries(readConfig(root).dependencies).map(([name, folder]) => [
      name.replace(PREFIX, ''),
      resolve(root, folder),
    ]),
  );
}

/** Metacello's URL for each of those. One that is not on this machine is left to its usual repository. */
export function clonesOf(root: string, onMissing: (text: string) => void): Record<string, string> {
  const clones: Record<string, string> = {};
  for (const [name, folder] of dependencyFolders(root)) {
    try {
      const { url, baselines } = cloneAt(folder);
      if (!baselines.includes(name))
        throw new Refusal(
          `${folder} has no ${PREFIX}${name}, only ${baselines.map((each) => PREFIX + each).join(', ')}.`,
        );
      clones[name] = url;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      onMissing(`The config's clone of ${name} is not used. ${error.message}`);
    }
  }
  return clones;
}
