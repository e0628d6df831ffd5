import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { isWindows } from '../../support/platform.ts';

/** The releases that docs/hosts.md speaks of. */
const RELEASES = { '@anthropic-ai/claude-code': '2.1.358', '@openai/codex': '0.177.3', 'opencode-ai': '1.19.5' };

export const cache =
  process.env.PHARO_AGENT_TEST_HOSTS ?? join(envPaths('pharo-agent', { suffix: '' }).cache, 'test-hosts');

const inCache = (...path: string[]) => join(cache, 'node_modules', ...path);
const native = (name: string) => (isWindows ? `${name}.exe` : name);

/** Install scripts are off, so the native programs stay in their platform's package. */
export const PROGRAMS = {
  claude: [inCache(`@anthropic-ai/claude-code-${process.platform}-${process.arch}`, native('claude'))],
  codex: [process.execPath, inCache('@openai/codex/bin/codex.js')],
  opencode: [
    inCache(`opencode-${isWindows ? 'windows' : process.platform}-${process.arch}`, 'bin', native('opencode')),
  ],
};

export function installPrograms() {
  const mark = inCache(`.installed-${Object.values(RELEASES).join('-')}`);
  if (existsSync(mark)) return;
  console.error(`Installing Claude Code, Codex and OpenCode (about 1 GB) into ${cache}`);
  mkdirSync(cache, { recursive: true });
  writeFileSync(join(cache, 'package.json'), JSON.stringify({ private: true, dependencies: RELEASES }));
  execSync('npm install --prefix=. --ignore-scripts --no-audit --no-fund', { cwd: cache, stdio: 'inherit' });
  writeFileSync(mark, '');
}
