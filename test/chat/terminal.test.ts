import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { CLI } from '../support/sandbox.ts';
import { Chatting, FIX } from './chatting.ts';

const hasScript = /util-linux/.test(spawnSync('script', ['--version'], { encoding: 'utf8' }).stdout ?? '');

describe.skipIf(!hasScript)('in a real terminal', () => {
  const chatting = new Chatting();

  function openTerminal() {
    const { sandbox, model } = chatting;
    const env = { ...sandbox.env, ...model.env(), SHELL: '/bin/sh', TERM: 'xterm', NODE: process.execPath, CLI };
    const child = spawn('script', ['-qec', 'stty cols 100; exec "$NODE" "$CLI" chat', '/dev/null'], {
      cwd: sandbox.root,
      env: { ...env, FORCE_COLOR: '1', NO_COLOR: undefined },
    });
    onTestFinished(() => void child.kill());
    const terminal = { raw: '', exited: once(child, 'exit'), type };
    let seen = 0;
    child.stdout.setEncoding('utf8').on('data', (chunk) => {
      terminal.raw += chunk;
    });
    /** Types once the screen shows that, anew. */
    async function type(after: RegExp, keys: string) {
      await vi.waitFor(() => expect(stripVTControlCharacters(terminal.raw.slice(seen))).toMatch(after), 20_000);
      seen = terminal.raw.length;
      child.stdin.write(keys);
    }
    return terminal;
  }

  test('a change is refused with a reason, then approved, and keys typed ahead approve nothing', async () => {
    const { model, sandbox } = chatting;
    model.script({ text: 'One moment, please. ', calls: [FIX], delayMs: 100 }, { calls: [FIX] }, { text: 'Fixed.' });
    const terminal = openTerminal();

    await terminal.type(/› $/, 'Fix it\r');
    await terminal.type(/One/, 'y\r');
    await terminal.type(/why not › $/, 'explain first\r');
    await terminal.type(/Their reason.*why not › $/s, 'y\r');
    await terminal.type(/Fixed\..*› $/s, '\x04');

    expect((await terminal.exited)[0]).toBe(0);
    expect(model.requests[1].text).toContain('Their reason: explain first');
    expect(terminal.raw).toContain('\x1b[32m+\t^ lines inject: 0 into: [ :sum :line | sum + line price ]');
    expect(terminal.raw).toContain(`pharo-agent chat --resume ${chatting.ids[0]}`);
    expect(sandbox.changedLines()).toHaveLength(2);
  });

  test('pastes stay whole, Ctrl-C stops an answer, Up recalls and Tab completes', async () => {
    const { model } = chatting;
    model.script({ text: 'Slowly now ', end: 'hang' }, { text: 'Again.' }, { text: 'Last.' });
    const terminal = openTerminal();

    await terminal.type(/› $/, 'See\x1b[200~total\r\t^ 1\x1b[201~');
    await terminal.type(/\[paste 1: 2 lines\]/, '\r');
    await terminal.type(/Slowly/, '\x03');
    await terminal.type(/Cancelled.*› $/s, '\x1b[A\r');
    await terminal.type(/Again.*› $/s, 'not\rmarked');
    await terminal.type(/\[paste 2: 2 lines\]/, '\r');
    await terminal.type(/Last.*› $/s, '/tok');
    await terminal.type(/tok/, '\t');
    await terminal.type(/ens/, '\r');
    await terminal.type(/This chat has used.*› $/s, '/exit\r');

    expect((await terminal.exited)[0]).toBe(0);
    const asked = chatting.stored().messages.flatMap(({ role, parts }) => (role === 'user' ? parts[0].text : []));
    expect(asked).toEqual(['See\ntotal\n\t^ 1', 'See\ntotal\n\t^ 1', 'not\nmarked']);
  });
});
