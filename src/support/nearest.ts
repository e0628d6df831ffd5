import { distance } from 'fastest-levenshtein';

/** The candidates that `word` is most likely a slip for, best first. Unrelated ones are left out. */
export function nearest(word: string, candidates: Iterable<string>, limit = 3): string[] {
  const wanted = word.toLowerCase();
  const tolerance = Math.max(2, Math.floor(wanted.length / 3));
  const scored: { candidate: string; cost: number }[] = [];
  for (const candidate of new Set(candidates)) {
    const cost = costOf(wanted, candidate.toLowerCase(), tolerance);
    if (candidate !== word && cost <= tolerance + 1) scored.push({ candidate, cost });
  }
  scored.sort((a, b) => a.cost - b.cost || a.candidate.length - b.candidate.length);
  return scored.slice(0, limit).map(({ candidate }) => candidate);
}

/** A word that contains the other ranks just behind the worst typo. */
function costOf(wanted: string, candidate: string, tolerance: number): number {
  const edits = Math.abs(wanted.length - candidate.length) > tolerance ? Infinity : distance(wanted, candidate);
  if (edits <= tolerance && edits < Math.max(wanted.length, candidate.length)) return edits;
  const [short, long] = wanted.length < candidate.length ? [wanted, candidate] : [candidate, wanted];
  return short.length >= 3 && short.length * 3 >= long.length && long.includes(short) ? tolerance + 1 : Infinity;
}

/** A sentence to append to a message, or nothing where no candidate is near. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  const near = nearest(word, candidates);
  return near.length > 0 ? ` Did you mean ${near.join(', ')}?` : '';
}
