import { spawnSync } from 'node:child_process';
import { installedPath } from '../../src/installation.ts';
import { defineArea } from '../area.ts';

export const kills = defineArea({
  needs: ['pharo'],
  isSlow: true,
  rows: { stress: ['200 kills at seeded random moments during edits', 'no change lost, none half applied'] },
  async measure() {
    const { status, stdout } = spawnSync(process.execPath, ['--import', 'tsx', 'scripts/stress-kills.ts'], {
      cwd: installedPath(''),
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    return { stress: { result: stdout.trim().split('\n').at(-1) ?? '', isMet: status === 0 } };
  },
});
