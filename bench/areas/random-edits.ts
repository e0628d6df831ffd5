import { spawnSync } from 'node:child_process';
import { installedPath } from '../../src/installation.ts';
import { defineArea } from '../area.ts';

const TEST_FILE = 'test/sync/random-edits.test.ts';

export const randomEdits = defineArea({
  needs: ['pharo'],
  isSlow: true,
  rows: {
    property: [
      'Seeded random edits on both sides, with restarts, restores and branch switches',
      'equal or in a reported conflict; nothing vanishes, leaks or echoes',
    ],
  },
  async measure() {
    const { status, stdout } = spawnSync(
      process.execPath,
      ['node_modules/vitest/vitest.mjs', 'run', TEST_FILE, '--reporter=json'],
      { cwd: installedPath(''), encoding: 'utf8' },
    );
    const { numPassedTests: passed, numTotalTests: total } = JSON.parse(stdout);
    return {
      property: { result: `${passed} of ${total} passed in \`${TEST_FILE}\``, isMet: status === 0 && passed > 0 },
    };
  },
});
