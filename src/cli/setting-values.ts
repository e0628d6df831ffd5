// One view of the settings of the two config files and of the user's profile, for `pharo-agent config`.
import { isAbsolute } from 'node:path';
import { LAYERS } from '../context/layers/catalog.ts';
import { defaultSettings } from '../context/settings.ts';
import { IMPLICIT_ID } from '../images/declarations.ts';
import { isWebUrl, redacted } from '../launcher/transfer/urls.ts';
import { DEFAULTS, readConfig } from '../project/config.ts';
import { isPrivate } from '../project/config-edit.ts';
import { configPaths, readConfigFile } from '../project/config-file.ts';
import { changeProfile, profileFile, readProfile } from '../project/profile.ts';
import { changeSettings } from '../project/settings.ts';
import { Refusal } from '../support/errors.ts';
import { didYouMean } from '../support/nearest.ts';
import { fixedKeys } from './setting-keys.ts';

export type Source = 'default' | 'shared' | 'local' | 'user';

export interface Setting {
  key: string;
  /** Null where it is not set, and has no default. */
  value: unknown;
  source: Source;
}

/** The settings at or under a path, as they hold: this machine's over the shared ones, and those over the defaults. */
export function readSettings(root: string, under: string[], only?: Source): Setting[] {
  const isUnder = (path: string[]): boolean => under.every((key, index) => path[index] === key);
  const settings = new Map<string, Setting>();
  const put = (path: string[], value: unknown, source: Source): void => {
    if (isUnder(path) && (only ?? source) === source)
      settings.set(path.join('.'), { key: path.join('.'), value, source });
  };
  for (const path of fixedKeys()) put(path, null, 'default');
  for (const [path, value] of leavesOf(defaultsFor(under))) put(path, value, 'default');
  if (under[0] !== 'user') {
    for (const [source, file] of Object.entries(configPaths(root))) {
      const { version: _, ...stored } = readConfigFile(file).settings;
      for (const [path, value] of leavesOf(stored)) put(path, withoutSecrets(value), source as Source);
    }
  }
  if (isUnder(['user', ...under.slice(1)])) {
    const profile: Record<string, unknown> = readProfile();
    for (const path of fixedKeys().filter(([group, key = '']) => group === 'user' && profile[key] !== undefined))
      put(path, profile[path[1] as string], 'user');
  }
  return [...settings.values()];
}

/** Answers the file that was changed. What belongs to one machine goes to its own file, asked or not. */
export async function writeSetting(root: string, path: string[], value: unknown, local: boolean): Promise<string> {
  if (path[0] === 'user') return changeProfile({ [path[1] as string]: value }).then(() => profileFile());
  if (path[0] === 'images') requireImage(root, path[1] as string);
  if (path[0] === 'defaultImage' && value !== IMPLICIT_ID) requireImage(root, value as string);
  const file = local || isPersonal(root, path, value) ? 'local' : 'shared';
  await changeSettings(root, [{ path, value }], file);
  return configPaths(root)[file];
}

/** From the shared file if it is there, else from wherever it is. Undefined where it was not set. */
export async function removeSetting(root: string, path: string[], local: boolean): Promise<string | undefined> {
  if (path[0] === 'images' && path.length < 3)
    throw new Refusal('An image has files too. To remove one: pharo-agent image remove <id>');
  const sources: Source[] = path[0] === 'user' ? ['user'] : local ? ['local'] : ['shared', 'local'];
  const source = sources.find((each) => readSettings(root, path, each).length > 0);
  if (source === 'user') {
    const fields = readSettings(root, path, source).map(({ key }) => [key.split('.')[1], undefined]);
    return changeProfile(Object.fromEntries(fields)).then(() => profileFile());
  }
  if (source !== 'shared' && source !== 'local') return undefined;
  await changeSettings(root, [{ path, value: undefined }], source);
  return configPaths(root)[source];
}

function defaultsFor([group, name]: string[]): object {
  const isClass = group === 'context' && name && !LAYERS.some((layer) => layer.name === name);
  const layers = [...LAYERS, ...(isClass ? [{ name, title: name }] : [])].map(defaultSettings);
  return { ...DEFAULTS, context: Object.fromEntries(layers.map(({ name: key, title: _, ...rest }) => [key, rest])) };
}

function leavesOf(value: unknown, path: string[] = []): [string[], unknown][] {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return [[path, value]];
  return Object.entries(value).flatMap(([key, each]) => leavesOf(each, [...path, key]));
}

function withoutSecrets(value: unknown): unknown {
  return typeof value === 'string' && isWebUrl(value) && isPrivate('url', value) ? redacted(value) : value;
}

function isPersonal(root: string, path: string[], value: unknown): boolean {
  const [group, id = '', field = ''] = path;
  const isShared = (image: string): boolean =>
    image === IMPLICIT_ID || Object.hasOwn(readConfigFile(configPaths(root).shared).settings.images ?? {}, image);
  if (group === 'images' && (isPrivate(field, value) || !isShared(id))) return true;
  if (group === 'defaultImage') return !isShared(value as string);
  // The chat sends its keys there, so it takes no address from a file that others can commit to.
  if (path.join('.') === 'chat.baseUrl') return true;
  return [value].flat().some((each) => typeof each === 'string' && isAbsolute(each));
}

function requireImage(root: string, id: string): void {
  const ids = Object.keys(readConfig(root).images);
  if (!ids.includes(id))
    throw new Refusal(`No image ${id} is declared.${didYouMean(id, ids)} To declare it: pharo-agent image add ${id}`);
}
