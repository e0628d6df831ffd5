import { hash } from 'node:crypto';

/** The first `length` hex digits of a text's SHA-256. Stored files are named by these, so the algorithm stays. */
export function digest(text: string, length: number): string {
  return hash('sha256', text).slice(0, length);
}
