import type { Keeper } from '../keeper.ts';
import type { Handlers } from '../protocol.ts';

export type ContextRequests = Record<never, never>;

export function contextService(_keeper: Keeper): Handlers<ContextRequests> {
  return {};
}
