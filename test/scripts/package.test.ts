import { execSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { installedPath, VERSION } from '../../src/installation.ts';
import { pharo } from '../support/pharo.ts';
import { Sandbox } from '../support/sandbox.ts';

describe('the package, packed and installed outside the checkout', () => {
  let sandbox: Sandbox;
  let installed: string;

  function shell(command: string, cwd: string) {
    const env = Object.fromEntries(Object.entries(sandbox.env).filter(([name]) => !/^npm_/i.test(name)));
    const offline = { npm_config_offline: 'true', npm_config_update_notifier: 'false', npm_config_audit: 'false' };
    return execSync(command, { cwd, env: { ...env, ...offline }, encoding: 'utf8', stdio: 'pipe' });
  }

  const cli = (args: string) => shell(`"${join(installed, '..', '.bin', 'pharo-agent')}" ${args}`, sandbox.root);

  beforeAll(async () => {
    sandbox = await Sandbox.create({ image: pharo && 'declared' });
    // Packing builds anew, which must not happen to the dist folder that other tests are running.
    const copy = join(sandbox.directory, 'copy');
    for (const name of ['package.json', 'LICENSE', 'src', 'bridge', 'scripts']) {
      cpSync(installedPath(name), join(copy, name), { recursive: true });
    }
    symlinkSync(realpathSync(installedPath('node_modules')), join(copy, 'node_modules'), 'junction');
    shell('npm pack --pack-destination ..', copy);
    rmSync(copy, { recursive: true });
    const project = join(sandbox.directory, 'project');
    mkdirSync(project);
    shell(`npm install --prefix . ../pharo-agent-${VERSION}.tgz`, project);
    installed = join(project, 'node_modules', 'pharo-agent');
  });
  afterAll(() => sandbox.dispose());

  test('it needs no other package', () => {
    expect(readdirSync(join(installed, '..')).filter((name) => !name.startsWith('.'))).toEqual(['pharo-agent']);
  });

  test('it searches a checkout', () => {
    expect(cli('search detect:ifNone: --kind senders')).toMatch(/^2 senders/);
  });

  test.skipIf(!pharo)(
    'it brings its self-test',
    () => {
      expect(cli('doctor --self-test')).toMatch(/^Everything works on Pharo/);
    },
    400_000,
  );

  test.skipIf(!pharo)('it does the main job on real Pharo', () => {
    const fix = cli('edit "Cart >> total [ ^ lines sumNumbers: #price ]" --test CartTest');

    expect(fix).toContain('4 tests: 4 passed');
    expect(sandbox.git('status', '--short')).toBe(' M src/Shop-Core/Cart.class.st\n');
  });
});
