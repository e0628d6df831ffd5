import { join } from 'node:path';
import { Refusal } from '../../support/errors.ts';
import { readStored, writeStored } from '../../support/json-file.ts';
import type { Watch } from '../../support/progress.ts';
import { homeDirectory } from '../home.ts';
import type { Login } from '../transfer/http.ts';
import { keyOf, redacted } from '../transfer/urls.ts';

const FORMAT = 1;

/** Why a kept copy was used in place of the server's, and how old it is. */
export interface OfflineCopy {
  fetchedAt: string;
  /** Such as "3 days". */
  age: string;
  reason: string;
}

interface Kept {
  url: string;
  fetchedAt: string;
  text: string;
}

/** Fetches a page and keeps it, if `read` accepts it. Where that fails, reads the page that was kept before. */
export async function readPage<T>(
  url: string,
  options: Watch & { login?: Login },
  read: (text: string) => T,
): Promise<{ value: T; offline?: OfflineCopy }> {
  const path = join(homeDirectory(), 'templates', `${keyOf(url)}.json`);
  const { fetchText, DownloadRefusal } = await import('../transfer/http.ts');
  try {
    const text = await fetchText(url, options);
    const value = read(text);
    keep(path, { url: redacted(url), fetchedAt: new Date().toISOString(), text });
    return { value };
  } catch (error) {
    options.signal?.throwIfAborted();
    const kept = error instanceof Refusal && keptAt(path);
    if (!kept) throw error;
    const reason = error instanceof DownloadRefusal ? error.summary : error.message;
    return { value: read(kept.text), offline: { fetchedAt: kept.fetchedAt, age: ageOf(kept.fetchedAt), reason } };
  }
}

function keep(path: string, page: Kept): void {
  try {
    writeStored(path, FORMAT, page);
  } catch {
    // A full or read-only disk is no reason to withhold a list that has arrived.
  }
}

/** A damaged copy is as good as none: the next fetch replaces it. */
function keptAt(path: string): Kept | undefined {
  try {
    return readStored<Kept>(path, FORMAT);
  } catch {
    return undefined;
  }
}

export function ageOf(time: string): string {
  const minutes = Math.max(0, Date.now() - Date.parse(time)) / 60_000;
  const [count, unit] =
    minutes < 120 ? [minutes, 'minute'] : minutes < 48 * 60 ? [minutes / 60, 'hour'] : [minutes / (24 * 60), 'day'];
  return new Intl.NumberFormat('en', { style: 'unit', unit, unitDisplay: 'long' }).format(Math.floor(count));
}
