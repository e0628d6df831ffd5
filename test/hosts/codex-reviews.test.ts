import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectWith } from './project.ts';

const THEIRS = [{ hooks: [{ type: 'command', command: 'lint' }] }];
const TRUSTED = 'trusted_hash = "sha256:1"';

/** Each of our hooks comes second, after one of the user's. */
async function reviewed(states: Record<string, string>) {
  const hooks = JSON.stringify({ hooks: { PostToolUse: THEIRS, UserPromptSubmit: THEIRS } });
  const sandbox = await projectWith({ '.codex/hooks.json': hooks });
  await sandbox.must('init', '--host', 'codex');
  const file = join(sandbox.root, '.codex', 'hooks.json');
  const tables = [
    `[projects.${JSON.stringify(sandbox.root)}]\ntrust_level = "trusted"`,
    ...Object.entries(states).map(([place, state]) => `[hooks.state.${JSON.stringify(`${file}:${place}`)}]\n${state}`),
  ];
  sandbox.env.CODEX_HOME = join(sandbox.root, '..', 'codex');
  sandbox.write('../codex/config.toml', tables.join('\n'));
  return sandbox;
}

test("trust in the user's own hooks is not taken for trust in ours", async () => {
  const sandbox = await reviewed({ 'post_tool_use:0:0': TRUSTED, 'user_prompt_submit:0:0': TRUSTED });

  expect((await sandbox.json('init', '--host', 'codex')).steps).toEqual([expect.stringContaining('trust the two')]);
});

test('doctor names a hook of ours that was turned off in /hooks, and no other', async () => {
  const sandbox = await reviewed({
    'post_tool_use:1:0': `${TRUSTED}\nenabled = false`,
    'user_prompt_submit:0:0': 'enabled = false',
    'user_prompt_submit:1:0': TRUSTED,
  });

  const { status, text } = await sandbox.run(['doctor']);

  expect(status).toBe(1);
  expect(text.match(/the \w+ hook is turned off|trust the two/g)).toEqual(['the edit hook is turned off']);
});
