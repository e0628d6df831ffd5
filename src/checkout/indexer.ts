// The thread that ReadAhead starts.
import { parentPort, workerData } from 'node:worker_threads';
import { FileIndex } from './file-index.ts';
import { packRecords } from './index-cache.ts';
import type { Assignment, Delivery } from './read-ahead.ts';
import { Scanner } from './scanner.ts';

const { root, sourceDirectory, folders }: Assignment = workerData;
const scanner = new Scanner(root, sourceDirectory, new FileIndex());
scanner.listFolders();
for (const folder of folders.toReversed()) {
  const records = scanner.scanFolder(folder).flatMap(({ now }) => now ?? []);
  parentPort?.postMessage([folder, packRecords(records)] satisfies Delivery);
}
