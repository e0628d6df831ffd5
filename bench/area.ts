import type { Fixtures } from './fixtures.ts';

export type Need = 'pharo' | 'corpus' | 'project' | 'ripgrep' | 'browser';

export interface Measured {
  result: string;
  /** The least that the same work costs without pharo-agent, from the same run. */
  floor?: string;
  isMet: boolean;
}

/** Rows that share a set-up. They are declared apart from `measure`, so that they can be named where it cannot run. */
export interface Area<Key extends string = string> {
  needs: Need[];
  /** It takes minutes, so it runs only where it is named, or with `all`. */
  isSlow?: boolean;
  rows: Record<Key, [work: string, target: string]>;
  measure(fixtures: Fixtures): Promise<Record<NoInfer<Key>, Measured>>;
}

export function defineArea<Key extends string>(area: Area<Key>): Area {
  return area;
}
