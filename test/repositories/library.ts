import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { put } from '../support/files.ts';
import type { Sandbox } from '../support/sandbox.ts';

export const method = (owner: string, pattern: string, body: string) =>
  `\n{ #category : 'all' }\n${owner} >> ${pattern} [\n\t${body}\n]\n`;
const classText = (name: string, superclass: string, packageName: string) =>
  `Class {\n\t#name : '${name}',\n\t#superclass : '${superclass}',\n\t#category : '${packageName}',\n\t#package : '${packageName}'\n}\n`;

/** Lets the product's own git commit, which has an empty home. */
export const GIT_IDENTITY = Object.fromEntries(
  ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'Test'],
    [`GIT_${role}_EMAIL`, 'test@example.invalid'],
  ]),
);

/** A git repository beside the project, with a baseline, a package and a second package that only the group `extra` loads. */
export function library(sandbox: Sandbox, name: string, { folder = name, spec = '' } = {}) {
  const root = join(sandbox.root, '..', folder);
  const baseline = `<baseline>\n\tspec for: #common do: [ ${spec} spec package: '${name}'; package: '${name}-Extra'; group: 'default' with: #( '${name}' ${spec && "'Needed'"} ); group: 'extra' with: #( '${name}' '${name}-Extra' ) ]`;
  const files = {
    '.project': "{ 'srcDirectory' : 'src' }",
    'src/.properties': '{ #format : #tonel }',
    [`src/BaselineOf${name}/BaselineOf${name}.class.st`]:
      classText(`BaselineOf${name}`, 'BaselineOf', `BaselineOf${name}`) +
      method(`BaselineOf${name}`, 'baseline: spec', baseline),
    [`src/${name}/${name}.class.st`]: classText(name, 'Object', name) + method(name, 'origin', `^ '${folder}'`),
    [`src/${name}-Extra/${name}Extra.class.st`]: classText(`${name}Extra`, 'Object', `${name}-Extra`),
    ...Object.fromEntries(
      [`BaselineOf${name}`, name, `${name}-Extra`].map((each) => [
        `src/${each}/package.st`,
        `Package { #name : '${each}' }\n`,
      ]),
    ),
  };
  for (const [path, text] of Object.entries(files)) put(join(root, path), text);
  const git = (...args: string[]) =>
    execFileSync('git', args, { cwd: root, env: { ...sandbox.env, ...GIT_IDENTITY }, encoding: 'utf8' });
  git('init', '--quiet', '--initial-branch=main');
  git('add', '--all');
  git('commit', '--quiet', '--message', `Start ${name}`);
  return { root, git };
}
