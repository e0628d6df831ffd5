import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, posix } from 'node:path';
import { Refusal, UsageError } from '../support/errors.ts';
import { realPath } from '../support/paths.ts';
import { HOST_NAMES, HOSTS, hostsNamed, openSite, signOf } from './catalog.ts';
import { type FileChange, repositoryRoot } from './draft.ts';
import type { Host } from './host.ts';
import { launchFor } from './launch.ts';
import { guidePart } from './parts/generated.ts';
import { placePointers } from './parts/pointers.ts';
import { installConfig, removeConfig } from './parts/project-config.ts';
import { RECORD_PATH, writeRecord } from './record.ts';
import type { Site } from './site.ts';

export interface InitRequest {
  root: string;
  /** With none: those that are set up and, unless removing, those that are found. */
  hosts: string[];
  /** An absolute path. */
  mountRoot?: string;
  remove?: boolean;
  dryRun?: boolean;
}

export interface InitResult {
  /** `found` says why a host that nobody named was picked. */
  hosts: { name: string; title: string; found?: string }[];
  changes: FileChange[];
  notes: string[];
  /** What is left to the user. */
  steps: string[];
}

/** Sets a project up for some hosts, refreshes that, or takes it out. It writes everything or nothing. */
export function init(request: InitRequest): InitResult {
  const named = hostsNamed(request.hosts);
  try {
    const { site, present } = openSite(request.root);
    const { hosts, steps } = (request.remove ? takeDown : setUp)(site, present, named, request);
    site.draft.check();
    // The record comes first and goes last, so that a run that is killed can be finished or taken back.
    const rank = ({ path, after }: FileChange): number => (path !== RECORD_PATH ? 0 : after === undefined ? 1 : -1);
    const { changes } = site.draft;
    if (!request.dryRun)
      site.draft.commit(
        changes.toSorted((a, b) => rank(a) - rank(b)),
        site.record.emptyFolders,
      );
    return { hosts, changes, notes: site.notes, steps };
  } catch (error) {
    if (error instanceof Refusal && !(error instanceof UsageError)) error.message += ' Nothing was changed.';
    throw error;
  }
}

type Outcome = Pick<InitResult, 'hosts' | 'steps'>;

function setUp(site: Site, present: Host[], named: Host[], { root, mountRoot }: InitRequest): Outcome {
  if (root === realPath(homedir()) || root === dirname(root)) {
    throw new Refusal(`${root} is no project: a host would take its settings for every folder. Run init in a project.`);
  }
  const picked = named.length > 0 ? named.map((host) => ({ host, found: undefined })) : detect(root, present);
  const hosts = picked.map(({ host }) => host);
  const all = HOSTS.filter((host) => hosts.includes(host) || present.includes(host));
  const launch = launchFor(root);

  // A new record has to learn of every host's entries.
  for (const { parts } of site.isOrphan ? all : hosts) for (const part of parts) part.install(site, launch);
  placePointers(site, all, []);
  guidePart.install(site, launch);
  installConfig(site, mountRoot);
  // A host that only a later release knows stays listed.
  site.record.hosts = [...new Set([...site.record.hosts, ...all.map(({ name }) => name)])].sort();
  noteEmptyFolders(site);
  writeRecord(site.draft, site.record);

  if (!launch.isPortable) {
    site.notes.push(
      "This pharo-agent is not on PATH, so the commands name its path on this machine. For a set-up that a teammate's clone can use as it is, install pharo-agent globally and run init again.",
    );
  }
  if (repositoryRoot(root) !== root)
    site.notes.push(`Start the agent in ${root} or below: further up, it finds none of this.`);
  const steps = hosts.flatMap((host) => [...(host.obstacles?.(site) ?? []), ...(host.steps?.(site) ?? [])]);
  if (site.draft.changes.length > 0) steps.push('Restart any agent that is running in this project.');
  return { hosts: picked.map(({ host: { name, title }, found }) => ({ name, title, found })), steps };
}

function detect(root: string, present: Host[]): { host: Host; found: string }[] {
  const picked = HOSTS.flatMap((host) => {
    const found = present.includes(host) ? 'already set up' : signOf(host, root);
    return found ? [{ host, found }] : [];
  });
  if (picked.length > 0) return picked;
  throw new UsageError(`Found no agent host here. Name one: pharo-agent init --host <${HOST_NAMES.join('|')}>`);
}

function noteEmptyFolders({ draft, record, root }: Site): void {
  const folders = draft.changes.map(({ path }) => posix.dirname(path)).filter((folder) => folder !== '.');
  const isEmpty = (folder: string): boolean =>
    existsSync(join(root, folder)) && readdirSync(join(root, folder)).length === 0;
  record.emptyFolders = [...new Set([...record.emptyFolders, ...folders.filter(isEmpty)])];
}

function takeDown(site: Site, present: Host[], named: Host[]): Outcome {
  const hosts = present.filter((host) => named.length === 0 || named.includes(host));
  const remaining = present.filter((host) => !hosts.includes(host));
  for (const { parts } of hosts) for (const part of parts.toReversed()) part.remove(site);
  if (hosts.length > 0) placePointers(site, remaining, hosts);

  const unknown = site.record.hosts.filter((name) => !HOST_NAMES.includes(name));
  site.record.hosts = [...remaining.map(({ name }) => name), ...unknown].sort();
  if (unknown.length > 0)
    site.notes.push(`What was set up for ${unknown.join(', ')} stays: that takes a newer pharo-agent.`);
  if (site.record.hosts.length === 0) {
    guidePart.remove(site);
    if (site.hasRecord) removeConfig(site);
    site.draft.write(RECORD_PATH, undefined);
  } else if (site.hasRecord) writeRecord(site.draft, site.record);
  return { hosts: hosts.map(({ name, title }) => ({ name, title })), steps: [] };
}
