import { chmodSync, existsSync, lstatSync, statSync, symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { writeEdits } from '../../src/checkout/write.ts';
import { isWindows } from '../support/platform.ts';
import { makeProject } from './project.ts';

const FILES = { 'src/A/a.st': 'a', 'src/B/b.st': 'b' };
const EDITS = [
  { path: 'src/A/a.st', before: 'a', after: '\uFEFFé' },
  { path: 'src/B/b.st', before: 'b', after: null },
  { path: 'src/C/c.st', before: null, after: 'c' },
];
const DONE = { 'src/A/a.st': '\uFEFFé', 'src/C/c.st': 'c' };

describe('writing edits', () => {
  it('makes and removes folders, and leaves no other file', () => {
    const project = makeProject(FILES);
    writeEdits(project.root, EDITS);
    expect(project.contents()).toEqual(DONE);
    expect(existsSync(project.at('src/B'))).toBe(false);
  });

  it('finishes a write that was cut short', () => {
    const project = makeProject(FILES);
    writeEdits(project.root, EDITS.slice(0, 2));
    writeEdits(project.root, EDITS);
    expect(project.contents()).toEqual(DONE);
  });

  it.each([
    [{ path: 'src/B/b.st', before: 'older', after: 'newer' }, 'src/B/b.st changed under this edit'],
    [{ path: 'src/B/b.st/d.st', before: null, after: 'd' }, 'Cannot write to the checkout'],
    [{ path: '../d.st', before: null, after: 'd' }, 'outside the project'],
  ])('changes no file when one cannot be written: %j', (edit, message) => {
    const project = makeProject(FILES);
    expect(() => writeEdits(project.root, [EDITS[0], EDITS[2], edit])).toThrow(message);
    expect(project.contents()).toEqual(FILES);
    expect(existsSync(project.at('src/C'))).toBe(false);
  });

  it.skipIf(isWindows)('keeps a link and the mode of its target', () => {
    const project = makeProject({ 'target.st': 'a', 'src/A/package.st': '' });
    chmodSync(project.at('target.st'), 0o750);
    symlinkSync('../../target.st', project.at('src/A/a.st'));
    writeEdits(project.root, [EDITS[0]]);
    expect(lstatSync(project.at('src/A/a.st')).isSymbolicLink()).toBe(true);
    expect(project.read('target.st')).toBe('\uFEFFé');
    expect(statSync(project.at('target.st')).mode & 0o777).toBe(0o750);
  });
});
