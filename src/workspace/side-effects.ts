import type { Reply } from '../bridge/operations.ts';
import { indent, lines, listSome, toLf } from '../support/text.ts';
import type { Pushed } from '../sync/push.ts';

/** The bridge keeps one character more than this, as the sign of a cut. */
const TRANSCRIPT_LIMIT = 4000;

/** What running code did besides giving its result. */
export interface SideEffects {
  transcript?: string;
  notes?: string[];
  /** The code that it changed. */
  changes?: Pushed[];
}

export function sideEffectsOf(replies: (Reply & { pushed?: Pushed[] })[]): SideEffects {
  const transcript = toLf(replies.map((reply) => reply.transcript ?? '').join(''));
  const notes = [...new Set(replies.flatMap((reply) => reply.notes ?? []))];
  const changes = replies.flatMap(({ pushed = [] }) => pushed);
  return {
    ...(transcript && { transcript }),
    ...(notes.length > 0 && { notes }),
    ...(changes.length > 0 && { changes }),
  };
}

export function renderSideEffects(
  { transcript, notes = [], changes = [] }: SideEffects,
  transcriptLimit = TRANSCRIPT_LIMIT,
): string {
  const isCut = transcript !== undefined && [...transcript].length > transcriptLimit;
  return lines(
    transcript?.trim() &&
      `Transcript${isCut ? ` (cut after ${transcriptLimit} characters)` : ''}:\n${indent(transcript.slice(0, transcriptLimit).replace(/^\n+|\s+$/g, ''))}`,
    notes,
    changes.map(({ entry, keys, files }) => {
      const where = files.length > 0 ? `written to ${listSome(files, 3)}` : 'kept in the image only';
      return `Code changed (entry ${entry}): ${listSome(keys)}; ${where}.`;
    }),
  );
}
