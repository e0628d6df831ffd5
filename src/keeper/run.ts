import { existsSync, rmSync } from 'node:fs';
import { ImageFolder } from '../images/image-folder.ts';
import { RELEASE } from '../installation.ts';
import { messageOf } from '../support/errors.ts';
import { newToken } from '../support/token.ts';
import { Keeper } from './keeper.ts';
import { type Launch, PROTOCOL } from './protocol.ts';
import { type KeeperRecord, newSocketPath, readRecord, removeRecord, writeRecord } from './record.ts';
import { KeeperServer, type ServerOwner, type Service } from './server.ts';

const HOUSEKEEPING_MS = 5000;
/** Long enough for the last answers to reach their clients. */
const LINGER_MS = 100;

/** The keeper's process. Its starter holds the image's lock until the record is written, so there is only ever one. */
export async function runKeeper(launch: Launch, services: Service[]): Promise<void> {
  const folder = new ImageFolder(launch.project, launch.image);
  const crashed = readRecord(folder);
  if (crashed && process.platform !== 'win32') rmSync(crashed.socket, { force: true });
  const record: KeeperRecord = {
    socket: newSocketPath(),
    token: newToken(),
    pid: process.pid,
    release: RELEASE,
    protocol: PROTOCOL,
    onDemand: launch.idleMinutes > 0,
  };
  const isOurs = (): boolean => readRecord(folder)?.token === record.token;
  const update = (fields: Partial<KeeperRecord>): void => writeRecord(folder, Object.assign(record, fields));
  let idleTimer: NodeJS.Timeout | undefined;

  const onFinished = (): void => {
    if (isOurs()) removeRecord(folder);
    server.close();
    keeper.log.close();
    setTimeout(() => process.exit(0), LINGER_MS);
  };
  const stop = (save: boolean): void =>
    void keeper.stop(save).catch((error: unknown) => keeper.log.note(messageOf(error)));
  const onActivity = (): void => {
    clearTimeout(idleTimer);
    if (server.running > 0 || !record.onDemand) return;
    idleTimer = setTimeout(() => stop(true), Math.min(launch.idleMinutes * 60_000, 2 ** 31 - 1));
  };
  const keeper = new Keeper(
    launch,
    folder,
    { onFinished, onWindow: (window) => update({ window }) },
    crashed && 'The keeper was killed.',
  );
  const owner: ServerOwner = {
    onActivity,
    onKeepAlive: () => record.onDemand && update({ onDemand: false }),
    onStartFailureHeard: () => stop(false),
  };
  const server = new KeeperServer(keeper, record.token, owner, services);

  // The record comes before the VM, so that a starter who is killed now cannot leave a VM that nobody knows of.
  await server.listen(record.socket);
  update({});
  keeper
    .withSession(onActivity)
    .catch(() => (keeper.hasFailedToStart ? setTimeout(stop, HOUSEKEEPING_MS, false) : onActivity()));
  process.send?.({ isReady: true }, () => process.connected && process.disconnect());

  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => stop(true));
  // Past a file-size limit a write must fail, not end the process.
  if (process.platform !== 'win32') process.on('SIGXFSZ', () => {});
  const note = (error: unknown): void => keeper.log.note(`${(error as Error).stack ?? error}`);
  process.on('unhandledRejection', note).on('uncaughtExceptionMonitor', note);
  setInterval(async () => {
    // With its record gone, nobody can reach this keeper, and another would start beside it.
    if (!isOurs()) return launch.window ? process.exit(0) : stop(false);
    // Systems clear old files out of their temporary folder.
    if (process.platform === 'win32' || existsSync(record.socket)) return;
    server.close();
    const socket = newSocketPath();
    await server.listen(socket);
    update({ socket });
  }, HOUSEKEEPING_MS);
}
