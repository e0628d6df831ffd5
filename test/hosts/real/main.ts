// Installs the real hosts, which needs the network, then runs their tests where there is none.
import { spawnSync } from 'node:child_process';
import { installedPath } from '../../../src/installation.ts';
import { cache, installPrograms } from './programs.ts';

const LOOPBACK_ONLY = ['unshare', '--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];

function run([program, ...args]: string[], stdio: 'inherit' | 'ignore') {
  const env = { ...process.env, PHARO_AGENT_TEST_HOSTS: cache };
  return spawnSync(program as string, args, { cwd: installedPath(''), env, stdio }).status ?? 1;
}

installPrograms();
const canIsolate = run([...LOOPBACK_ONLY, 'true'], 'ignore') === 0;
console.error(
  canIsolate
    ? 'The hosts run in a network namespace that has only loopback.'
    : 'No network namespace can be made here. The hosts are given endpoints and a proxy on loopback.',
);
const vitest = [process.execPath, installedPath('node_modules/vitest/vitest.mjs'), 'run'];
const options = ['--config', 'vitest.hosts.config.ts', ...process.argv.slice(2)];
process.exitCode = run([...(canIsolate ? LOOPBACK_ONLY : []), ...vitest, ...options], 'inherit');
