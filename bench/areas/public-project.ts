import { basename } from 'node:path';
import { defineArea } from '../area.ts';
import { PUBLIC_PROJECT } from '../fixtures.ts';

export const publicProject = defineArea({
  needs: ['pharo', 'project'],
  rows: { clean: ['Load a public project, run its tests, stop', '`git status` is clean'] },
  async measure(fixtures) {
    const sandbox = await fixtures.sandbox({ project: PUBLIC_PROJECT, image: 'running', mounts: true });
    const tests = /^[\d,]+ tests?: [^(\n]*/m.exec((await sandbox.cli('test')).text)?.[0].trim();
    await sandbox.must('image', 'stop');
    const changed = sandbox.git('status', '--porcelain').split('\n').filter(Boolean);
    const status = changed.length === 0 ? 'clean' : `${changed.length} files changed`;
    return {
      clean: {
        result: `${basename(PUBLIC_PROJECT ?? '')}, ${tests ?? 'no test ran'}; ${status}`,
        isMet: tests !== undefined && changed.length === 0,
      },
    };
  },
});
