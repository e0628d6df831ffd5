import { spawnSync } from 'node:child_process';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { installedPath } from '../../src/installation.ts';
import { Sandbox } from '../support/sandbox.ts';

describe('the benchmark, with no Pharo and no corpus', () => {
  let sandbox: Sandbox;
  beforeAll(async () => {
    sandbox = await Sandbox.create({ project: null });
  });
  afterAll(() => sandbox.dispose());

  const bench = (...areas: string[]) =>
    spawnSync(process.execPath, ['--import', 'tsx', 'bench/main.ts', ...areas], {
      cwd: installedPath(''),
      env: sandbox.env,
      encoding: 'utf8',
    });

  test('it names each row that it cannot run, and what that needs', () => {
    const { status, stdout } = bench('evaluate', 'corpus');

    expect(status).toBe(0);
    expect(stdout).toMatch(/^\| evaluate \| `evaluate 3 \+ 4`.* not run without Pharo \|$/m);
    expect(stdout.match(/not run without the corpus/g)).toHaveLength(3);
    expect(stdout).toContain('set `PHARO_AGENT_BENCH_CORPUS`');
  });

  test('an unknown area gets the known ones', () => {
    const { status, stderr } = bench('indx');

    expect(status).toBe(2);
    expect(stderr).toMatch(/no area indx.* index,/);
  });
});
