import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import writeFileAtomic from 'write-file-atomic';
import type { FileRecord } from './file-index.ts';
import type { Summary } from './summary.ts';

/** Raise it whenever a summary changes, in its shape or in what the readers find. */
const FORMAT_VERSION = 3;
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
      return bytes.subarray(0, HEADER_BYTES).equals(headerFor(body)) ? decode(body) : [];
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
    const body = encode(this.records());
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

type Row = [
  file: [name: string, size: number, modified: number, changed: number, inode: number, settled: boolean],
  summary: [path: string, packageName: string, stamp: string, className: string, Summary['keyword'] | null],
  style: Summary['style'],
  ends: [mentions: number, packed: number],
  seldom?: Pick<Summary, 'guests' | 'problems'>,
];

/** The bulk of all files lies in two blocks, of which loading only takes views. */
function encode(records: FileRecord[]): Buffer {
  const mentions = new Int32Array(records.reduce((count, { summary }) => count + summary.mentions.length, 0));
  let mentionsEnd = 0;
  let packedEnd = 0;
  const rows = records.map(({ name, size, modified, changed, inode, settled, summary }) => {
    const { guests, problems } = summary;
    mentions.set(summary.mentions, mentionsEnd);
    mentionsEnd += summary.mentions.length;
    packedEnd += summary.packed.length;
    const row: Row = [
      [name, size, modified, changed, inode, settled],
      [summary.path, summary.package, summary.stamp, summary.className, summary.keyword ?? null],
      summary.style,
      [mentionsEnd, packedEnd],
    ];
    if (guests.length > 0 || problems.length > 0) row[4] = { guests, problems };
    return row;
  });
  return serialize([JSON.stringify(rows), mentions, Buffer.concat(records.map(({ summary }) => summary.packed))]);
}

function decode(body: Buffer): FileRecord[] {
  const [rows, mentions, packed] = deserialize(body) as [string, Int32Array, Buffer];
  let starts: Row[3] = [0, 0];
  return (JSON.parse(rows) as Row[]).map(([file, names, style, ends, seldom]) => {
    const summary: Summary = {
      path: names[0],
      package: names[1],
      stamp: names[2],
      keyword: names[4] ?? undefined,
      className: names[3],
      guests: seldom?.guests ?? [],
      problems: seldom?.problems ?? [],
      style,
      mentions: mentions.subarray(starts[0], ends[0]),
      packed: packed.subarray(starts[1], ends[1]),
    };
    starts = ends;
    return {
      name: file[0],
      summary,
      size: file[1],
      modified: file[2],
      changed: file[3],
      inode: file[4],
      settled: file[5],
    };
  });
}
