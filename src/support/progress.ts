import { megabytes } from './text.ts';

/** One step of long work. `done` and `total` are bytes where `unit` says so, else a count. */
export interface Progress {
  message: string;
  done?: number;
  total?: number;
  unit?: 'bytes';
}

/** How a caller follows and cancels long work. */
export interface Watch {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export function describeProgress({ message, done, total, unit }: Progress): string {
  if (done === undefined) return message;
  const amount = (value: number): string => (unit === 'bytes' ? megabytes(value) : String(value));
  return `${message} (${amount(done)}${total ? ` of ${amount(total)}` : ''})`;
}
