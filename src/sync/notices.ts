import { formatProblem } from '../code/problem.ts';
import { listSome, section } from '../support/text.ts';
import type { SyncState } from './synchronizer.ts';

export function isInStep({ errors, baselineFault, conflicts, waiting }: SyncState): boolean {
  return errors.length + conflicts.length + waiting.length === 0 && !baselineFault;
}

/** What every answer says for as long as it holds. */
export function standingNotices(
  { errors, baselineFault, conflicts, waiting, unadopted }: SyncState,
  limit = 3,
): string[] {
  const keys = conflicts.map(({ key }) => key);
  return [
    section('Not in the image, which still runs the older code', errors.map(formatProblem), limit),
    baselineFault,
    keys.length > 0 &&
      `Conflict: ${listSome(keys, limit)} changed in both the image and the file. The image runs the file's version; ` +
        'the sync tool shows both, and the resolve tool picks one.',
    section(
      'Changed in the image, and not yet written',
      waiting.map(({ key, waitingFor }) => `${key}: ${waitingFor}`),
      limit,
    ),
    unadopted.length > 0 &&
      `Only in the image: package ${listSome(unadopted, limit)}. The adopt tool writes one to the checkout.`,
  ].filter((text): text is string => Boolean(text));
}
