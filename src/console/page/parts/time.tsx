import type { VNode } from 'preact';

const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium', hourCycle: 'h23' });
const DAY = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' });
const FULL = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

/** The time of day for today, and the day otherwise. */
export function Time({ at }: { at: number | string }): VNode {
  const date = new Date(at);
  const isToday = date.toDateString() === new Date().toDateString();
  return <time title={FULL.format(date)}>{(isToday ? CLOCK : DAY).format(date)}</time>;
}
