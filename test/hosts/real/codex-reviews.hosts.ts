import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectWith } from '../project.ts';
import { codex, runHost, trustCodexHooks, trustProject } from './drivers.ts';

const unaided = (url: string) => [...codex.chatArguments(url).filter((each) => !each.includes('trust')), 'Hello.'];

test.each(['its checkout', 'a worktree'])('init reads the review of the hooks as Codex does, in %s', async (place) => {
  const sandbox = await projectWith();
  await sandbox.must('init', '--host', 'codex');
  sandbox.commit('Set up');
  sandbox.git('worktree', 'add', '--quiet', '../tree');
  const cwd = place === 'a worktree' ? join(sandbox.root, '..', 'tree') : sandbox.root;
  const state = async () => {
    const { stdout } = await sandbox.run(['init', '--host', 'codex', '--json'], { cwd });
    const { requests } = await runHost(sandbox, codex, unaided, { cwd });
    return { steps: JSON.parse(stdout).steps, hasRun: requests[0]?.includes('# Pharo context') };
  };
  trustProject(sandbox);
  await trustCodexHooks(sandbox);
  expect(await state()).toEqual({ steps: [], hasRun: true });

  const config = join(sandbox.env.HOME as string, '.codex', 'config.toml');
  writeFileSync(config, readFileSync(config, 'utf8').replace(/:user_prompt_submit:0:0"\]\n/, '$&enabled = false\n'));

  expect(await state()).toEqual({ steps: [expect.stringContaining('the prompt hook is turned off')], hasRun: false });
});
