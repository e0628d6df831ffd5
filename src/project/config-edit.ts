import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { lineEndOf } from '../documents/text.ts';
import { withValue } from '../documents/with-value.ts';
import { codeOf, messageOf, Refusal } from '../support/errors.ts';
import { withLock } from '../support/lock.ts';
import { didYouMean } from '../support/nearest.ts';
import { isInside, pathFrom } from '../support/paths.ts';
import { replaceFile } from '../support/replace-file.ts';
import { type ConfigFile, configPaths, explainIssue, readConfigFile, stateFolder } from './config-file.ts';
import {
  CONFIG_VERSION,
  type ImageDeclaration,
  imageSchema,
  type Settings,
  type StoredImage,
} from './config-schema.ts';
import { checkImageId } from './image-id.ts';

const IGNORED = ['config.local.json', 'mounts/', 'chats/', '*.lock'];
const SOURCE_KEYS = ['template', 'category', 'url', 'build', 'from'] as const;

/** Makes `.pharo-agent/`, with a `.gitignore` for what belongs to this machine, and answers its path. */
export function ensureStateFolder(root: string): string {
  const folder = stateFolder(root);
  mkdirSync(folder, { recursive: true });
  const path = join(folder, '.gitignore');
  const text = existsSync(path) ? readFileSync(path, 'utf8') : '';
  const addition = withIgnoredPatterns(text).slice(text.length);
  if (addition) appendFileSync(path, addition);
  return folder;
}

/** The text of `.pharo-agent/.gitignore`, with the patterns that it lacks appended. */
export function withIgnoredPatterns(text: string): string {
  const missing = IGNORED.filter((pattern) => !text.split(/\r?\n/).includes(pattern));
  const lines = missing.length === 0 || text === '' || text.endsWith('\n') ? missing : ['', ...missing];
  return text + lines.map((line) => line + lineEndOf(text)).join('');
}

/** Merges `declaration` into what is declared for `id`. Naming another source drops what described the old one. */
export async function declareImage(root: string, id: string, declaration: ImageDeclaration): Promise<void> {
  checkImageId(id);
  const given = storable(declaration);
  await editConfig(root, (shared, local) => {
    checkImageId(id, declaredIds(shared, local));
    const [ours, mine] = [{ ...shared.images?.[id] }, { ...local.images?.[id] }];
    for (const key of outdatedKeys({ ...ours, ...mine }, given)) {
      delete ours[key];
      delete mine[key];
    }
    if (given.forkOf ?? mine.forkOf) return putImage(local, id, { ...mine, ...given });

    for (const [key, value] of Object.entries(given) as [keyof StoredImage, unknown][]) {
      const [home, other] = isPrivate(key, value) ? [mine, ours] : [ours, mine];
      Object.assign(home, { [key]: value });
      if (other === mine || key === 'url') delete other[key];
    }
    if (ours.template ?? ours.url ?? ours.from) delete ours.localSource;
    else if (mine.from ?? mine.url) ours.localSource = true;
    putImage(shared, id, ours);
    if (Object.keys(mine).length > 0) putImage(local, id, mine);
    else delete local.images?.[id];
  });
}

export function forgetImage(root: string, id: string): Promise<void> {
  return editConfig(root, (...files) => {
    for (const settings of files) {
      delete settings.images?.[id];
      if (settings.defaultImage === id) delete settings.defaultImage;
    }
  });
}

/** A folder inside the project is the same for a teammate. Any other belongs to this machine. */
export function setMountRoot(root: string, folder: string): Promise<void> {
  return editConfig(root, (shared, local) => {
    delete local.mountRoot;
    if (isInside(root, folder)) shared.mountRoot = pathFrom(root, folder) || '.';
    else local.mountRoot = folder;
  });
}

/** An image that only this machine declares is the default on this machine alone. */
export function setDefaultImage(root: string, id: string): Promise<void> {
  return editConfig(root, (shared, local) => {
    const ids = declaredIds(shared, local);
    if (!ids.includes(id)) {
      throw new Refusal(`No image ${id} is declared.${didYouMean(id, ids)} To declare it: pharo-agent image add ${id}`);
    }
    delete local.defaultImage;
    (Object.hasOwn(shared.images ?? {}, id) ? shared : local).defaultImage = id;
  });
}

/** Checked as a file would be, so that we never write what we cannot read back. */
function storable({ unavailable: _, ...declaration }: ImageDeclaration): StoredImage {
  const { from, ...rest } = declaration;
  const entries = Object.entries(from && /^https?:\/\//i.test(from) ? { ...rest, url: from } : declaration);
  const result = imageSchema.safeParse(Object.fromEntries(entries.filter(([, value]) => value !== undefined)));
  if (result.success) return result.data;
  throw new Refusal(`Cannot declare the image: ${result.error.issues.map((each) => explainIssue(each)[1]).join(' ')}`);
}

function outdatedKeys(current: StoredImage, given: StoredImage): readonly (keyof StoredImage)[] {
  const changes = (key: keyof StoredImage): boolean => given[key] !== undefined && given[key] !== current[key];
  if (changes('from') || changes('template')) return SOURCE_KEYS;
  if (!changes('url')) return [];
  // A first URL records what the template gave; a second one replaces the template.
  return current.url && !given.template ? SOURCE_KEYS : ['from', 'build'];
}

/** A URL's credentials and query may hold a secret, and a `file:` URL is a path. */
export function isPrivate(key: string, value: unknown): boolean {
  return key === 'from' || key === 'vm' || (key === 'url' && /^file:|^[^/]*\/\/[^/]*@|\?/i.test(String(value)));
}

function declaredIds(shared: Settings, local: Settings): string[] {
  return Object.keys({ ...shared.images, ...local.images });
}

function putImage(settings: Settings, id: string, image: StoredImage): void {
  settings.images = { ...settings.images, [id]: image };
}

export async function editConfig(root: string, edit: (shared: Settings, local: Settings) => void): Promise<void> {
  const paths = configPaths(root);
  try {
    ensureStateFolder(root);
    await withLock(paths.shared, () => {
      const [shared, local] = [readConfigFile(paths.shared), readConfigFile(paths.local)];
      const edited = structuredClone({ shared: shared.settings, local: local.settings });
      edit(edited.shared, edited.local);
      // Local first: the shared file may point at it.
      save(local, edited.local);
      save(shared, edited.shared);
    });
  } catch (error) {
    if (!codeOf(error)) throw error;
    throw new Refusal(
      `Cannot change the config in ${stateFolder(root)}: ${messageOf(error)}. ` +
        'Check that the folder can be written and the disk has room, then try again.',
    );
  }
}

function save(file: ConfigFile, settings: Settings): void {
  if (isDeepStrictEqual(settings, file.settings)) return;
  // The local file may hold a password.
  const mode = file.path.endsWith('.local.json') ? { mode: 0o600 } : {};
  replaceFile(file.path, withValue(file.path, file.text, { version: CONFIG_VERSION, ...settings }), mode);
}
