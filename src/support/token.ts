import { hash, randomBytes, timingSafeEqual } from 'node:crypto';

export function newToken(): string {
  return randomBytes(24).toString('hex');
}

/** Takes as long for a near miss as for any other. */
export function isToken(shown: unknown, token: string): boolean {
  return typeof shown === 'string' && timingSafeEqual(hash('sha256', shown, 'buffer'), hash('sha256', token, 'buffer'));
}
