import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { installedPath } from '../installation.ts';
import { toLf } from '../support/text.ts';

export interface GuidePage {
  /** The file's name without `.md`. Pages link to each other as `<name>.md`, so they belong in one folder. */
  name: string;
  title: string;
  text: string;
}

const FRONT_PAGE = 'README';

/** The guide to Pharo that ships with the package: the front page, then the topics by name. */
export function guidePages(): GuidePage[] {
  const topics = readdirSync(installedPath('guide'))
    .filter((file) => file.endsWith('.md'))
    .map((file) => basename(file, '.md'))
    .filter((name) => name !== FRONT_PAGE);
  return [FRONT_PAGE, ...topics.sort()].map((name) => {
    // Git on Windows may have checked the pages out with other line ends.
    const text = toLf(readFileSync(installedPath(`guide/${name}.md`), 'utf8'));
    return { name, title: /^# (.+)/.exec(text)?.[1] ?? name, text };
  });
}
