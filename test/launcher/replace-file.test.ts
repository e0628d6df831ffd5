import { expect, test } from 'vitest';
import { onceFree } from '../../src/support/replace-file.ts';

/** Work that fails so many times, as a rename does while another program has the file open. */
function failing(times: number, code: string) {
  const work = () => {
    if (++work.calls <= times) throw Object.assign(new Error(code), { code });
  };
  work.calls = 0;
  return work;
}

test('on Windows, a file that is in use for a moment is waited for', () => {
  const work = failing(3, 'EPERM');

  onceFree(work, 'win32');

  expect(work.calls).toBe(4);
});

test('one that stays in use ends in the error', () => {
  expect(() => onceFree(failing(Infinity, 'EBUSY'), 'win32')).toThrow('EBUSY');
});

test.each([
  ['win32', 'ENOSPC'],
  ['linux', 'EPERM'],
] as const)('on %s, %s is not tried again', (platform, code) => {
  expect(() => onceFree(failing(1, code), platform)).toThrow(code);
});
