import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import writeFileAtomic from 'write-file-atomic';
import { RELEASE } from '../installation.ts';
import type { FileRecord } from './file-index.ts';
import type { Summary } from './summary.ts';

const SAVE_DELAY_MS = 2000;

/**
 * The index on disk: the build that wrote it, a checksum and the records. Another build may read files differently,
 * so it starts afresh. Every record is checked against its file before use, so any process may replace the cache,
 * and one that is lost or cannot be written costs only time.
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
      const start = bytes.indexOf('\n') + 1;
      const body = bytes.subarray(start);
      return bytes.subarray(0, start).equals(headerFor(body)) ? decode(body) : [];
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
  return Buffer.from(`${RELEASE} ${crc32(body).toString(16).padStart(8, '0')}\n`);
}

/** The numbers of one record, in this order. The ends are those of its parts of the shared blocks. */
const [SIZE, MODIFIED, CHANGED, INODE, SETTLED, SHAPE, MENTIONS_END, METHODS_END, PACKED_END, NUMBERS] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9,
] as const;

/** What many files have in common, and so is stored once. */
type Shape = Pick<Summary, 'package' | 'keyword' | 'style' | 'guests' | 'problems'>;

type Stored = [shapes: string, texts: string, numbers: Float64Array, hashes: Int32Array, packed: Buffer];

/** Loading must be quick, so nearly everything lies in a few blocks, of which it only takes slices. */
function encode(records: FileRecord[]): Buffer {
  const summaries = records.map(({ summary }) => summary);
  const shapes = new Map<string, number>();
  const numbers = new Float64Array(records.length * NUMBERS);
  const hashes = new Int32Array(
    summaries.reduce((sum, each) => sum + each.mentions.length + each.methodHashes.length, 0),
  );
  let hashesEnd = 0;
  let packedEnd = 0;
  const append = (part: Int32Array): number => {
    hashes.set(part, hashesEnd);
    hashesEnd += part.length;
    return hashesEnd;
  };
  records.forEach(({ size, modified, changed, inode, settled, summary }, index) => {
    const { keyword, style, guests, problems } = summary;
    const shape = JSON.stringify({ package: summary.package, keyword, style, guests, problems } satisfies Shape);
    if (!shapes.has(shape)) shapes.set(shape, shapes.size);
    packedEnd += summary.packed.length;
    const ends = [append(summary.mentions), append(summary.methodHashes), packedEnd];
    numbers.set(
      [size, modified, changed, inode, Number(settled), shapes.get(shape) as number, ...ends],
      index * NUMBERS,
    );
  });
  const texts = JSON.stringify(summaries.flatMap(({ path, stamp, className }) => [path, stamp, className]));
  const packed = Buffer.concat(summaries.map((each) => each.packed));
  return serialize([`[${[...shapes.keys()].join()}]`, texts, numbers, hashes, packed] satisfies Stored);
}

function decode(body: Buffer): FileRecord[] {
  const [shapesJson, textsJson, numbers, hashes, packed] = deserialize(body) as Stored;
  const shapes = JSON.parse(shapesJson) as Shape[];
  const texts = JSON.parse(textsJson) as string[];
  const records: FileRecord[] = [];
  const numberAt = (index: number, field: number): number => numbers[index * NUMBERS + field] ?? 0;
  for (let index = 0; index * NUMBERS < numbers.length; index++) {
    const shape = shapes[numberAt(index, SHAPE)] as Shape;
    const path = texts[3 * index] as string;
    records.push({
      name: path.slice(path.lastIndexOf('/') + 1),
      summary: {
        path,
        package: shape.package,
        stamp: texts[3 * index + 1] as string,
        keyword: shape.keyword,
        className: texts[3 * index + 2] as string,
        guests: shape.guests,
        problems: shape.problems,
        style: shape.style,
        mentions: hashes.subarray(numberAt(index - 1, METHODS_END), numberAt(index, MENTIONS_END)),
        methodHashes: hashes.subarray(numberAt(index, MENTIONS_END), numberAt(index, METHODS_END)),
        packed: packed.subarray(numberAt(index - 1, PACKED_END), numberAt(index, PACKED_END)),
      },
      size: numberAt(index, SIZE),
      modified: numberAt(index, MODIFIED),
      changed: numberAt(index, CHANGED),
      inode: numberAt(index, INODE),
      settled: numberAt(index, SETTLED) === 1,
    });
  }
  return records;
}
