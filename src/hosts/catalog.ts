import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal, UsageError } from '../support/errors.ts';
import { didYouMean } from '../support/nearest.ts';
import { claude } from './claude.ts';
import { codex } from './codex.ts';
import type { Host } from './host.ts';
import { findProgram } from './launch.ts';
import { opencode } from './opencode.ts';
import { Site } from './site.ts';

export const HOSTS: Host[] = [claude, codex, opencode];

export const HOST_NAMES = HOSTS.map(({ name }) => name);

export function hostsNamed(names: string[]): Host[] {
  const unknown = names.find((name) => !HOST_NAMES.includes(name));
  if (unknown === undefined) return HOSTS.filter(({ name }) => names.includes(name));
  throw new UsageError(
    `There is no host "${unknown}".${didYouMean(unknown, HOST_NAMES)} Use ${HOST_NAMES.join(', ')}.`,
  );
}

/** A project, and the hosts that `init` has set it up for. */
export function openSite(root: string): { site: Site; present: Host[] } {
  const site = new Site(root);
  if (site.hasRecord) return { site, present: HOSTS.filter(({ name }) => site.record.hosts.includes(name)) };
  const present = HOSTS.filter((host) => hasTrace(site, host));
  site.isOrphan = present.length > 0;
  return { site, present };
}

function hasTrace(site: Site, { parts }: Host): boolean {
  try {
    return parts.some((part) => part.isTrace?.(site));
  } catch (error) {
    // A broken config of a host that nobody asked about stops nothing.
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** Why a host seems to be in use, if it does. */
export function signOf({ name, signs, userFolder }: Host, root: string): string | undefined {
  const sign = signs.find((path) => existsSync(join(root, path)));
  if (sign) return `the project has ${sign}`;
  if (findProgram(name)) return `${name} is on PATH`;
  return existsSync(userFolder()) ? `there is ${userFolder()}` : undefined;
}
