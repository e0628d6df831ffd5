import { existsSync, rmSync } from 'node:fs';
import { ImageFolder } from '../images/image-folder.ts';
import { RELEASE } from '../installation.ts';
import { messageOf } from '../support/errors.ts';
import { newToken } from './dial-in.ts';
import { Keeper } from './keeper.ts';
import { type Launch, PROTOCOL } from './protocol.ts';
import { type KeeperRecord, newSocketPath, readRecord, removeRecord, writeRecord } from './record.ts';
import { KeeperServer } from './server.ts';

const HOUSEKEEPING_MS = 5000;
/** Long enough for the last answers to reach their clients. */
const LINGER_MS = 100;

/** The keeper's process. Its starter holds the image's lock until the record is written, so there is only ever one. */
async function main(launch: Launch): Promise<void> {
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
  const onActivity = (running: number): void => {
    clearTimeout(idleTimer);
    if (running > 0 || !record.onDemand) return;
    idleTimer = setTimeout(() => keeper.stop(true), Math.min(launch.idleMinutes * 60_000, 2 ** 31 - 1));
  };
  const keeper = new Keeper(
    launch,
    folder,
    { onFinished, onWindow: (window) => update({ window }) },
    crashed && 'The keeper was killed.',
  );
  const server = new KeeperServer(keeper, record.token, {
    onActivity,
    onKeepAlive: () => record.onDemand && update({ onDemand: false }),
    onStartFailureHeard: () => void keeper.stop(false),
  });

  keeper.withSession(() => onActivity(0)).catch(() => setTimeout(() => keeper.stop(false), HOUSEKEEPING_MS));
  await server.listen(record.socket);
  update({});
  process.send?.({ isReady: true }, () => process.disconnect());

  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => keeper.stop(true));
  // Past a file-size limit a write must fail, not end the process.
  if (process.platform !== 'win32') process.on('SIGXFSZ', () => {});
  process.on('unhandledRejection', (error) => keeper.log.note(`${(error as Error).stack ?? error}`));
  // With its record or its socket gone, nobody can reach this keeper, and another would start beside it.
  setInterval(() => {
    if (!isOurs() || (process.platform !== 'win32' && !existsSync(record.socket))) void keeper.stop(isOurs());
  }, HOUSEKEEPING_MS);
}

main(JSON.parse(process.argv[2] ?? '')).catch((error: unknown) => {
  process.send?.({ error: messageOf(error) }, () => process.exit(1));
});
