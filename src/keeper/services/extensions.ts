import type { Keeper } from '../keeper.ts';
import type { Handlers } from '../protocol.ts';

export type ExtensionRequests = Record<never, never>;

export function extensionService(_keeper: Keeper): Handlers<ExtensionRequests> {
  return {};
}
