import { endedLike } from '../../documents/text.ts';
import { guidePages } from '../../guide/pages.ts';
import { Refusal } from '../../support/errors.ts';
import { count, listSome } from '../../support/text.ts';
import type { Part } from '../host.ts';
import type { Site } from '../site.ts';

export const GUIDE_FOLDER = '.pharo-agent/guide';
/** In each generated file, so that it is known for ours where the record is lost. */
export const NOTICE = 'Written by `pharo-agent init`, which overwrites any change.';

export function writeGenerated(site: Site, path: string, text: string): void {
  const old = site.draft.read(path);
  if (old !== undefined && !isGenerated(site, path)) {
    throw new Refusal(`${path} was not written by pharo-agent, which needs that name. Rename the file.`);
  }
  site.draft.write(path, endedLike(old, text));
  site.record.generated = [...new Set([...site.record.generated, path])].sort();
}

export function removeGenerated(site: Site, path: string): void {
  if (isGenerated(site, path)) site.draft.write(path, undefined);
  site.record.generated = site.record.generated.filter((each) => each !== path);
}

/** A record can come from anyone's commit, so outside the guide's folder its word is not enough. */
function isGenerated({ draft, record }: Site, path: string): boolean {
  if (draft.resolve(path) !== `${draft.resolve('.pharo-agent')}${path.slice('.pharo-agent'.length)}`) return false;
  const isListed = record.generated.includes(path) && (path.startsWith(`${GUIDE_FOLDER}/`) || path.endsWith('.js'));
  return isListed || (draft.read(path)?.includes(NOTICE) ?? false);
}

function currentPages(): Map<string, string> {
  return new Map(guidePages().map(({ name, text }) => [`${GUIDE_FOLDER}/${name}.md`, `${text}\n<!-- ${NOTICE} -->\n`]));
}

function pagesIn(site: Site): string[] {
  const paths = site.draft.namesIn(GUIDE_FOLDER).map((name) => `${GUIDE_FOLDER}/${name}`);
  const listed = site.record.generated.filter((path) => path.startsWith(`${GUIDE_FOLDER}/`));
  return [...new Set([...paths.filter((path) => path.endsWith('.md')), ...listed])];
}

/** The project's copy of the guide. A page that the user has put beside ours stays. */
export const guidePart: Required<Omit<Part, 'isTrace'>> = {
  install(site) {
    const pages = currentPages();
    for (const path of pagesIn(site)) if (!pages.has(path)) removeGenerated(site, path);
    for (const [path, text] of pages) writeGenerated(site, path, text);
  },

  remove(site) {
    for (const path of pagesIn(site)) removeGenerated(site, path);
  },

  inspect(site, fix) {
    const pages = currentPages();
    const stale = [...new Set([...pages.keys(), ...pagesIn(site)])].flatMap((path) => {
      const [name, text] = [path.slice(GUIDE_FOLDER.length + 1), site.draft.read(path)?.replaceAll('\r\n', '\n')];
      if (text === pages.get(path)) return [];
      if (!pages.has(path)) return isGenerated(site, path) ? `${name} is obsolete` : [];
      return `${name} ${text === undefined ? 'is missing' : 'differs'}`;
    });
    return stale.length > 0
      ? { topic: 'Guide', isFine: false, detail: `${GUIDE_FOLDER} is stale: ${listSome(stale, 3)}. ${fix}` }
      : { topic: 'Guide', isFine: true, detail: `${count(pages.size, 'page')} in ${GUIDE_FOLDER}, up to date` };
  },
};
