import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { messageOf } from '../../../support/errors.ts';
import type { Topic } from '../../server/news.ts';
import { connection, stamps } from './news.ts';

export interface Loaded<Value> {
  /** It stays while the next one loads, so that nothing flickers. */
  value?: Value;
  error?: string;
  reload(): void;
}

/**
 * Facts from the server. They are loaded again when `inputs` change, when one of `topics` has news or `stamp`
 * changes, and after each new connection. One load runs at a time, so a flood of news costs one more.
 */
export function useFacts<Value>(
  load: () => Promise<Value>,
  topics: Topic[],
  inputs: unknown[] = [],
  stamp?: string,
): Loaded<Value> {
  const [state, setState] = useState<Omit<Loaded<Value>, 'reload'>>({});
  const loader = useMemo(() => ({ load, isRunning: false, isWanted: false, isDropped: false, stamp }), inputs);
  const reload = async (): Promise<void> => {
    loader.isWanted = true;
    if (loader.isRunning) return;
    loader.isRunning = true;
    while (loader.isWanted && !loader.isDropped) {
      loader.isWanted = false;
      const next = await loader.load().then(
        (value) => ({ value }),
        (error: unknown) => ({ error: messageOf(error) }),
      );
      // While the server is away, its banner says so, and what was known stays in view.
      if (!loader.isDropped && ('value' in next || connection.value !== 'lost')) setState(next);
    }
    loader.isRunning = false;
  };
  useLayoutEffect(() => {
    const stampOf = (): string => [stamps.value.epoch, ...topics.map((topic) => stamps.value[topic])].join();
    let seen = stampOf();
    void reload();
    const unsubscribe = stamps.subscribe(() => {
      if (stampOf() !== seen) void reload();
      seen = stampOf();
    });
    return () => {
      loader.isDropped = true;
      unsubscribe();
    };
  }, [loader]);
  useLayoutEffect(() => {
    if (loader.stamp !== stamp) void reload();
    loader.stamp = stamp;
  }, [loader, stamp]);
  return { ...state, reload };
}

/** For facts that change with no news, such as an age. It rests while the tab is hidden. */
export function useEvery(milliseconds: number, work: () => void): void {
  const latest = useMemo(() => ({ work }), []);
  latest.work = work;
  useEffect(() => {
    const timer = setInterval(() => document.hidden || latest.work(), milliseconds);
    return () => clearInterval(timer);
  }, [milliseconds, latest]);
}
