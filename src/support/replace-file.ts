import { renameSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import { codeOf } from './errors.ts';

const PAUSES_MS = [5, 15, 50, 100, 200, 400, 800, 1600];
const IN_USE = ['EPERM', 'EACCES', 'EBUSY'];

export function moveFile(from: string, to: string): void {
  onceFree(() => renameSync(from, to));
}

/** A reader sees the old content or the new, never a part. */
export function replaceFile(path: string, content: string | Buffer, options: writeFileAtomic.Options = {}): void {
  onceFree(() => writeFileAtomic.sync(path, content, options));
}

/** Windows renames nothing that another program has open, and virus scanners open every new file for a moment. */
export function onceFree(work: () => void, platform = process.platform): void {
  for (const pause of platform === 'win32' ? PAUSES_MS : []) {
    try {
      work();
      return;
    } catch (error) {
      if (!IN_USE.includes(codeOf(error) ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  work();
}
