import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { installedPath } from '../../src/installation.ts';

const pagesIn = (folder: string) =>
  readdirSync(installedPath(folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => posix.join(folder, name));
const PAGES = ['.', 'docs', 'plugin'].flatMap(pagesIn);
/** `src` is left to folders of ours: a project's packages start with a capital. */
const OUR_PATH = /^(?:src\/[a-z]|(?:test|scripts|bench|bridge|guide|plugin|examples|\.ci|\.github)\/)[\w./-]*$/;

const textOf = (page: string) => readFileSync(installedPath(page), 'utf8');

function tokensOf(page: string, ...types: string[]) {
  const found = [];
  marked.walkTokens(marked.lexer(textOf(page)), (token) => void (types.includes(token.type) && found.push(token)));
  return found;
}

/** As GitHub names them. */
function anchorsOf(page: string) {
  return tokensOf(page, 'heading').map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

function linksOf(page: string) {
  return tokensOf(page, 'link', 'image')
    .filter(({ href }) => !URL.canParse(href))
    .map(({ href }) => {
      const [path, anchor] = href.split('#');
      return { href, file: path ? posix.join(posix.dirname(page), path) : page, anchor };
    });
}

test.for(PAGES)('%s names only pages, headings, files and scripts that exist', (page) => {
  const broken = linksOf(page).filter(
    ({ file, anchor }) => !existsSync(installedPath(file)) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  const paths = tokensOf(page, 'codespan').flatMap(({ text }) => OUR_PATH.exec(text) ?? []);
  const scripts = textOf(page).match(/(?<=npm run (?:-s )?)\w[\w:-]*\w/g) ?? [];

  expect([
    ...broken.map(({ href }) => href),
    ...paths.filter((path) => ![path, posix.join(posix.dirname(page), path)].map(installedPath).some(existsSync)),
    ...scripts.filter((name) => !(name in manifest.scripts)).map((name) => `npm run ${name}`),
  ]).toEqual([]);
});

test('the README links to every page of the manual', () => {
  expect(linksOf('README.md').map(({ file }) => file)).toEqual(expect.arrayContaining(pagesIn('docs')));
});
