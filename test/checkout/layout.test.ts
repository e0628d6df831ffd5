import { describe, expect, it } from 'vitest';
import { findProjectRoot } from '../../src/checkout/layout.ts';
import { aClass } from '../smalltalk/tonel/samples.ts';
import { faultsOf, makeProject } from './project.ts';

const PACKAGE = "Package { #name : 'Shop' }\n";

describe('the root of a project', () => {
  it.each([
    ['a .project', { '.git/HEAD': '', 'a/.project': '{ }' }, 'a/b/c', 'a'],
    ['a config', { '.project': '{ }', 'a/.pharo-agent/config.json': '{}' }, 'a/b', 'a'],
    ["the git root, past Eclipse's file", { '.git/HEAD': '', 'a/.project': '<?xml?>' }, 'a/b', ''],
    ['a worktree, and nothing above it', { '.project': '{ }', 'a/.git': 'gitdir: x' }, 'a/b', 'a'],
    ['the folder above src', { 'a/src/Shop/package.st': PACKAGE }, 'a/src/Shop', 'a'],
    ['the folder above repository', { 'a/repository/Shop/package.st': PACKAGE }, 'a/docs', 'a'],
    ['the folder of the packages', { 'a/Shop/package.st': PACKAGE }, 'a/Shop', 'a'],
    ['the start, failing all else', { 'a/b/notes.md': '' }, 'a/b', 'a/b'],
  ])('is %s', (_name, files, start, root) => {
    const project = makeProject(files);
    expect(findProjectRoot(project.at(start))).toBe(project.at(root));
  });
});

describe('the source directory', () => {
  it.each([
    ['dev/src', "\uFEFF{ #srcDirectory : './dev/src/' }"],
    ['', "{ 'srcDirectory' : '' }"],
    ['repository', '<projectDescription/>'],
    ['source', "{ 'tags' : [ #system ] }"],
  ])('can be %j', async (directory, settings) => {
    const file = `${directory}/Shop/package.st`.replace(/^\//, '');
    const checkout = await makeProject({ '.project': settings, [file]: PACKAGE, 'scripts/load.st': '3 + 4' }).open();
    expect(checkout.sourceDirectory).toBe(directory);
    expect(checkout.files().map(({ path }) => path)).toEqual([file]);
    expect(checkout.problems()).toEqual([]);
  });

  it.each([
    [{ '.project': "{ 'srcDirectory' : '../elsewhere' }" }, '.project:1:1 error project', 'inside the project'],
    [{ '.project': "{ 'srcDirectory' 'src' }" }, '.project:1:18 error project', 'Expected'],
    [{ 'src/.properties': '{ #format : #filetree }' }, 'src/.properties:1:1 error filetree', 'FileTree'],
    [{ 'repository/Shop.package/Cart.class/README.md': '' }, 'repository:1:1 error filetree', 'Iceberg'],
  ])('is not written to with %j', async (files, fault, message) => {
    const checkout = await makeProject(files).open();
    expect(faultsOf(checkout)).toEqual([fault]);
    expect(() => checkout.prepare([{ before: null, after: aClass('Cart') }])).toThrow(message);
  });

  it('ignores what follows the map in .properties, as Pharo does', async () => {
    const checkout = await makeProject({ 'src/.properties': '{ #format : #tonel }e\n}' }).open();
    expect(faultsOf(checkout)).toEqual([]);
  });

  it('is made by the first write, and not before', async () => {
    const project = makeProject({});
    const checkout = await project.open({ watch: true });
    const edits = checkout.prepare([{ before: null, after: aClass('Cart') }]);
    expect(project.contents()).toEqual({});
    checkout.write(edits);
    expect(project.contents()).toEqual({
      '.project': "{\n\t'srcDirectory' : 'src'\n}",
      'src/.properties': '{\n\t#format : #tonel\n}',
      'src/Shop-Core/package.st': "Package { #name : 'Shop-Core' }\n",
      'src/Shop-Core/Cart.class.st': expect.stringContaining("#package : 'Shop-Core'"),
    });
    expect(checkout.classNames()).toEqual(['Cart']);
  });
});
