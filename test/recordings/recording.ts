import { installedPath } from '../../src/installation.ts';

/** A heading, then one exchange to a line. Only scripts/record-exchanges.ts writes it. */
export const RECORDING = installedPath('test/recordings/exchanges.jsonl');
export const RECORDING_FORMAT = 1;

export interface Exchange {
  name: string;
  op: string;
  params: object;
  /** All that the bridge sent until it had answered. */
  frames: { header: string; body: string }[];
}
