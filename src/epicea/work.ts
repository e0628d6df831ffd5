import { type CodeEvent, codeEventOf, packageOfEvent, UNPACKAGED } from './events.ts';
import { readLog } from './log.ts';
import type { Session } from './sessions.ts';

/** What somebody did in one run of an image. */
export interface Work {
  changes: number;
  /** Those after the last save. */
  unsaved: number;
  packages: string[];
  damaged: number;
  /** Only those that were asked for. */
  events: CodeEvent[];
}

/** What was loaded from a repository can be loaded again, and the bridge is ours, so both are left out. */
export async function workIn(session: Session, keep: 'all' | 'unsaved' | 'none', signal?: AbortSignal): Promise<Work> {
  const work: Omit<Work, 'packages'> = { changes: 0, unsaved: 0, damaged: 0, events: [] };
  const packages = new Set<string>();
  for await (const entry of readLog(session, { signal })) {
    if (entry === 'damaged') {
      work.damaged++;
      continue;
    }
    if (entry.event.className === 'EpSessionSnapshot') {
      work.unsaved = 0;
      if (keep === 'unsaved') work.events = [];
    }
    const event = entry.isLoaded ? undefined : codeEventOf(entry.event);
    if (!event || packageOfEvent(event) === 'PharoAgent-Bridge') continue;
    work.changes++;
    work.unsaved++;
    packages.add(packageOfEvent(event));
    if (keep !== 'none') work.events.push(event);
  }
  packages.delete(UNPACKAGED);
  return { ...work, packages: [...packages] };
}
