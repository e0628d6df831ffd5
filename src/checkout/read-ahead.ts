import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { installedPath } from '../installation.ts';
import type { FileRecord } from './file-index.ts';
import { unpackRecords } from './index-cache.ts';

export interface Assignment {
  root: string;
  sourceDirectory: string;
  folders: string[];
}

/** A folder's records, as the cache would hold them. */
export type Delivery = [folder: string, records: Uint8Array];

/**
 * A second thread for the first scan of a large checkout, which works from the last folder towards the scan. What it
 * finds is only a cache, which the scan checks against the files, so nobody waits for it and its failure costs only time.
 */
export class ReadAhead {
  private worker: Worker | undefined;
  private readonly delivered = new Map<string, Uint8Array>();

  constructor(workerData: Assignment) {
    if (availableParallelism() < 2) return;
    this.worker = new Worker(installedPath('dist/indexer.js'), { workerData, execArgv: [] });
    this.worker.on('message', (delivery: Delivery) => this.delivered.set(...delivery)).on('error', () => {});
  }

  take(folder: string): FileRecord[] {
    const bytes = this.delivered.get(folder);
    if (!bytes) return [];
    // The two have met, and every later folder is delivered.
    this.stop();
    return unpackRecords(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  }

  stop(): void {
    void this.worker?.terminate();
    this.worker = undefined;
  }
}
