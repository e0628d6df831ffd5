import { groupBy } from '../support/text.ts';
import type { CallRecord } from './log.ts';

export interface ToolTotals {
  tool: string;
  calls: number;
  /** Calls that found a fault, were refused, or were lost. */
  failures: number;
  medianMs: number;
  longestMs: number;
  totalMs: number;
}

export function hasFailed({ outcome }: CallRecord): boolean {
  return outcome !== 'done' && outcome !== 'running';
}

/** For the calls that have ended. The most used tool comes first. */
export function totalsByTool(calls: CallRecord[]): ToolTotals[] {
  const ended = calls.filter(({ outcome }) => outcome !== 'running');
  return [...groupBy(ended, ({ tool }) => tool)]
    .map(([tool, own]) => {
      const times = own.map(({ milliseconds }) => milliseconds).sort((a, b) => a - b);
      return {
        tool,
        calls: own.length,
        failures: own.filter(hasFailed).length,
        medianMs: times[(times.length - 1) >> 1] as number,
        longestMs: times.at(-1) as number,
        totalMs: times.reduce((sum, each) => sum + each),
      };
    })
    .sort((a, b) => b.calls - a.calls);
}
