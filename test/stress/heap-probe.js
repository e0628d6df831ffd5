// Preloaded into each watched Node process. It is asked by a file, since Windows has no signal to spare.
import { existsSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const file = join(process.env.STRESS_HEAPS, String(process.pid));

setInterval(() => {
  if (!existsSync(`${file}.asked`)) return;
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  writeFileSync(`${file}.asked`, String(heapUsed + external));
  renameSync(`${file}.asked`, `${file}.answered`);
}, 100).unref();
