import type { Keeper } from '../keeper.ts';
import type { Handlers } from '../protocol.ts';

export type ConsoleRequests = Record<never, never>;

export function consoleService(_keeper: Keeper): Handlers<ConsoleRequests> {
  return {};
}
