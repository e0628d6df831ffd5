import type { Keeper } from '../keeper.ts';
import type { Handlers } from '../protocol.ts';

export type EditReportRequests = Record<never, never>;

export function editReportService(_keeper: Keeper): Handlers<EditReportRequests> {
  return {};
}
