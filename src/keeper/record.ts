import { randomBytes } from 'node:crypto';
import { lstatSync, mkdirSync, rmSync } from 'node:fs';
import { createConnection, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ImageFolder } from '../images/image-folder.ts';
import { Refusal } from '../support/errors.ts';
import { readStored } from '../support/json-file.ts';
import { replaceFile } from '../support/replace-file.ts';

/**
 * How to reach an image's keeper. Only a socket that answers proves one alive, so a reused process id misleads nobody.
 * A keeper that stops removes its record: one that is left behind tells of a crash. Later releases only add fields.
 */
export interface KeeperRecord {
  socket: string;
  token: string;
  pid: number;
  release: string;
  protocol: number;
  /** A tool started it, so it stops when idle. */
  onDemand: boolean;
  /** The VM of a window, which outlives a keeper that is killed. Its start time tells it from a later process. */
  window?: { pid: number; startedAt: number };
}

/** Socket paths are limited to about a hundred bytes. */
const MAXIMUM_TEMPORARY_PATH = 60;

/** A record that a power cut has damaged leads to no keeper, and so counts as none. */
export function readRecord(folder: ImageFolder): KeeperRecord | undefined {
  try {
    const record = readStored<KeeperRecord>(folder.file('keeper.json'), Infinity);
    return typeof record?.socket === 'string' ? record : undefined;
  } catch {
    return undefined;
  }
}

export function writeRecord(folder: ImageFolder, record: KeeperRecord): void {
  replaceFile(folder.file('keeper.json'), JSON.stringify({ version: 1, ...record }), {
    mode: 0o600,
    fsync: false,
  });
}

export function removeRecord(folder: ImageFolder): void {
  rmSync(folder.file('keeper.json'), { force: true });
}

export function connectTo({ socket: path }: KeeperRecord): Promise<Socket | undefined> {
  return new Promise((resolve) => {
    const socket = createConnection(path, () => resolve(socket));
    socket.once('error', () => resolve(undefined));
  });
}

/** A new socket path in a folder that only this user can enter. */
export function newSocketPath(): string {
  const name = randomBytes(8).toString('hex');
  if (process.platform === 'win32') return `\\\\.\\pipe\\pharo-agent-${name}`;
  const user = process.getuid?.();
  const parent = Buffer.byteLength(tmpdir()) <= MAXIMUM_TEMPORARY_PATH ? tmpdir() : '/tmp';
  const directory = join(parent, `pharo-agent-${user}`);
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  const stat = lstatSync(directory);
  if (!stat.isDirectory() || stat.uid !== user || (stat.mode & 0o077) !== 0) {
    throw new Refusal(`${directory} is open to other users, so no image is served from it. Remove it, or set TMPDIR.`);
  }
  return join(directory, name);
}
