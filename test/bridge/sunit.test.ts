import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { installedPath } from '../../src/installation.ts';
import { pharo } from '../support/pharo.ts';
import { Sandbox } from '../support/sandbox.ts';

const PACKAGE = 'PharoAgent-Bridge-Tests';
const folder = installedPath(`bridge/${PACKAGE}`);

describe.skipIf(!pharo)("the bridge's own tests, on real Pharo", () => {
  let sandbox: Sandbox;
  const sources = readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]);
  beforeAll(async () => {
    const prepare = (project: Sandbox) => {
      for (const [name, text] of sources) project.write(`src/${PACKAGE}/${name}`, text);
    };
    sandbox = await Sandbox.create({ image: 'running', project: null, prepare });
  });
  afterAll(() => sandbox.dispose());

  test('every one of them runs and passes', async () => {
    const written = sources.flatMap(([, text]) => text.match(/^\w+Test >> test\w+ \[/gm) ?? []).length;

    const { outcomes, passed } = await sandbox.json('test', PACKAGE);

    expect(outcomes).toEqual([]);
    expect(passed).toBe(written);
  });
});
