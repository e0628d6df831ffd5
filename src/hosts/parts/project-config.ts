import { existsSync, statSync } from 'node:fs';
import type { JsonDocument } from '../../documents/json-document.ts';
import { IMPLICIT_ID, isLinked } from '../../images/declarations.ts';
import { readConfig } from '../../project/config.ts';
import { withIgnoredPatterns } from '../../project/config-edit.ts';
import { CONFIG_VERSION } from '../../project/config-schema.ts';
import { Refusal } from '../../support/errors.ts';
import { isInside, pathFrom, realPath } from '../../support/paths.ts';
import { jsonFile, type Site } from '../site.ts';

const FOLDER = '.pharo-agent';
const IGNORE_FILE = `${FOLDER}/.gitignore`;
const SHARED = jsonFile(`${FOLDER}/config.json`);
const LOCAL = jsonFile(`${FOLDER}/config.local.json`);
const IMAGE = ['images', IMPLICIT_ID];

/** Declares a default image where there is none, and the mount root where one is given. */
export function installConfig(site: Site, mountRoot: string | undefined): void {
  const { images, defaultImage } = readConfig(site.root);
  if (!defaultImage && !images[IMPLICIT_ID] && !Object.values(images).some(isLinked)) {
    site.edit(SHARED, (document) => withVersion(document).change(IMAGE, { template: 'stable' }));
    site.notes.push(`The image ${IMPLICIT_ID} is the stable Pharo. The first call that needs it downloads it.`);
  }
  if (mountRoot !== undefined) setMountRoot(site, mountRoot);
  ignorePrivateFiles(site);
}

export function removeConfig(site: Site): void {
  for (const file of [SHARED, LOCAL]) {
    site.edit(file, (document) => {
      document.revert(['mountRoot']);
      // A first start adds the URL and the build. Anything else makes the declaration the user's.
      const { template, url: _, build: __, ...rest } = { ...(document.get(IMAGE) as Record<string, unknown>) };
      if (template === 'stable' && Object.keys(rest).length === 0) document.revert(IMAGE);
      if (Object.keys(document.get([]) as object).length === 1) document.revert(['version']);
    });
  }
  unignorePrivateFiles(site);
}

function withVersion(document: JsonDocument): JsonDocument {
  if (document.isBlank) document.change(['version'], CONFIG_VERSION);
  return document;
}

/** A folder inside the project is the same for a teammate. Any other belongs to this machine. */
function setMountRoot(site: Site, given: string): void {
  const folder = mountFolder(given);
  const isShared = isInside(site.root, folder);
  site.edit(LOCAL, (document) => {
    if (isShared) document.delete(['mountRoot']);
    // The record is committed, so it must not keep the path that this one replaces.
    else if (document.get(['mountRoot']) !== undefined) document.set(['mountRoot'], folder);
    else withVersion(document).change(['mountRoot'], folder);
  });
  const inside = pathFrom(site.root, folder) || '.';
  if (isShared) site.edit(SHARED, (document) => withVersion(document).change(['mountRoot'], inside));
  site.notes.push(`Images are projected under ${isShared ? inside : folder} from their next start.`);
}

function mountFolder(given: string): string {
  try {
    const folder = realPath(given);
    if (!existsSync(folder) || statSync(folder).isDirectory()) return folder;
  } catch {
    // A file stands somewhere on the way.
  }
  throw new Refusal(`${given} is not a folder. Give --mount-root one that is, or one that does not exist yet.`);
}

function ignorePrivateFiles({ draft, record }: Site): void {
  const old = draft.read(IGNORE_FILE) ?? '';
  const text = withIgnoredPatterns(old);
  if (text === old) return;
  const added = text.slice(old.length);
  const earlier = record.ignored && old.endsWith(record.ignored.text) ? record.ignored : undefined;
  const exposed = [...(earlier?.exposed ?? []), ...hiddenBy(added, draft.namesIn(FOLDER))];
  record.ignored = { text: (earlier?.text ?? '') + added, exposed };
  draft.write(IGNORE_FILE, text);
}

function unignorePrivateFiles({ draft, record, notes }: Site): void {
  const [text, ignored] = [draft.read(IGNORE_FILE), record.ignored];
  const lf = (each: string): string => each.replaceAll('\r\n', '\n');
  if (!text || !ignored || !lf(text).endsWith(lf(ignored.text))) return;
  // A mount hides itself.
  const needed = hiddenBy(ignored.text, draft.namesIn(FOLDER)).filter(
    (name) => name !== 'mounts' && !ignored.exposed.includes(name),
  );
  if (needed.length > 0) {
    notes.push(`${IGNORE_FILE} stays, because it keeps ${needed.join(' and ')} out of git.`);
    return;
  }
  const tail = [ignored.text, lf(ignored.text), lf(ignored.text).replaceAll('\n', '\r\n')].find((each) =>
    text.endsWith(each),
  );
  if (tail) draft.write(IGNORE_FILE, text.slice(0, -tail.length) || undefined);
}

function hiddenBy(patterns: string, names: string[]): string[] {
  return names.filter((name) => patterns.split(/\/?\r?\n/).includes(name));
}
