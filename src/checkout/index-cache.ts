import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import writeFileAtomic from 'write-file-atomic';
import type { FileRecord } from './file-index.ts';

/** Raise it whenever a summary changes, in its shape or in what the readers find. */
const FORMAT_VERSION = 1;
const HEADER_BYTES = 8;
const SAVE_DELAY_MS = 2000;

/**
 * The index on disk: a version, a checksum and the records. Every record is checked against its file before use,
 * so any process may replace the cache, and one that is lost or cannot be written costs only time.
 */
export class IndexCache {
  private readonly path: string;
  private readonly records: () => FileRecord[];
  private timer: NodeJS.Timeout | undefined;

  constructor(cacheDirectory: string, root: string, records: () => FileRecord[]) {
    this.path = join(cacheDirectory, `index-${createHash('sha1').update(root).digest('hex').slice(0, 12)}.bin`);
    this.records = records;
  }

  load(): FileRecord[] {
    try {
      const bytes = readFileSync(this.path);
      const body = bytes.subarray(HEADER_BYTES);
      return bytes.subarray(0, HEADER_BYTES).equals(headerFor(body)) ? deserialize(body) : [];
    } catch {
      return [];
    }
  }

  /** Saves once the changes have stopped, so that no edit waits for it. */
  saveLater(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), SAVE_DELAY_MS).unref();
  }

  flush(): void {
    if (!this.timer) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    const body = serialize(this.records());
    try {
      mkdirSync(dirname(this.path), { recursive: true });
      writeFileAtomic.sync(this.path, Buffer.concat([headerFor(body), body]), { fsync: false });
    } catch {
      // The next process reads the files instead.
    }
  }
}

function headerFor(body: Buffer): Buffer {
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeUInt32LE(FORMAT_VERSION, 0);
  header.writeUInt32LE(crc32(body), 4);
  return header;
}
