import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, isAbsolute, join } from 'node:path';
import { parseSton, StonObject, type StonValue } from '../smalltalk/ston/ston.ts';
import { isFile, pathsIn } from './transfer/disk.ts';

/** Where an installed Pharo Launcher keeps things. Its window and its command line each have their own settings. */
export interface LauncherFolders {
  core: string;
  images: string[];
  vms: string[];
  templateCache: string;
}

export interface LocalTemplate {
  name: string;
  path: string;
}

/** The folders need not exist. Nothing under them is ever written. */
export function launcherFolders(): LauncherFolders {
  const preferences = preferencesFolder();
  const stored = storedSettings(join(preferences, 'pharo-launcher', 'settings.ston'));
  const usual = join(homedir(), process.platform === 'linux' ? '' : 'Documents', 'Pharo');
  const core = pathOf(stored.get('launcherCoreDirString')) ?? usual;
  const commandLine = readSettings(join(core, 'launcherSettings.ston'));
  const folders = (setting: string, field: string, name: string): string[] => {
    const moved = commandLine instanceof StonObject ? pathOf(commandLine.fields.get(field)) : undefined;
    return [...new Set([pathOf(stored.get(setting)) ?? join(core, name), ...(moved ? [moved] : [])])];
  };
  return {
    core,
    images: folders('locationString', 'imagesDirectory', 'images'),
    vms: folders('vmStoreString', 'vmsDirectory', 'vms'),
    templateCache: join(preferences, 'pharo', 'templateCache'),
  };
}

export function launcherImages({ images }: LauncherFolders): LocalTemplate[] {
  return images.flatMap(pathsIn).flatMap((folder) => {
    const name = basename(folder);
    const path = join(folder, `${name}.image`);
    return isFile(path) && isFile(join(folder, `${name}.changes`)) ? [{ name, path }] : [];
  });
}

export function launcherTemplates({ templateCache }: LauncherFolders): LocalTemplate[] {
  const cached = pathsIn(templateCache).filter((path) => path.endsWith('.zip'));
  const shipped = installFolders().map((folder) => join(folder, 'images', 'pharo-stable.zip'));
  return [
    ...cached.map((path) => ({ name: basename(path, '.zip'), path })),
    ...shipped.filter(isFile).map((path) => ({ name: 'Pharo image (stable)', path })),
  ];
}

function preferencesFolder(): string {
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Preferences');
  if (process.platform === 'win32') return process.env.APPDATA || join(homedir(), 'AppData', 'Roaming');
  return process.env.XDG_CONFIG_HOME || join(homedir(), '.config');
}

/** On Linux the Launcher lives wherever it was unzipped. */
function installFolders(): string[] {
  const resources = join('Applications', 'PharoLauncher.app', 'Contents', 'Resources');
  if (process.platform === 'darwin') return [join('/', resources), join(homedir(), resources)];
  const programs = process.platform === 'win32' && process.env.LOCALAPPDATA;
  return programs ? [join(programs, 'Pharo Launcher'), join(programs, 'PharoLauncher')] : [];
}

/** The window's settings, by the last part of each one's identifier. */
function storedSettings(path: string): Map<string, StonValue | undefined> {
  const list = readSettings(path);
  const entries = list instanceof StonObject ? list.elements : Array.isArray(list) ? list : [];
  return new Map(
    entries
      .filter((entry) => entry instanceof StonObject)
      .map(({ fields }) => [String(fields.get('settingNodeIdentifier')).replace(/^.*#/, ''), fields.get('realValue')]),
  );
}

/** Another program's damaged settings leave its usual folders in force. */
function readSettings(path: string): StonValue {
  try {
    return parseSton(readFileSync(path, 'utf8'));
  } catch {
    return null;
  }
}

/** A path is written as a string or as `FILE [ '…' ]`. */
function pathOf(value: StonValue | undefined): string | undefined {
  const path = value instanceof StonObject && value.className === 'FILE' ? value.elements[0] : value;
  return typeof path === 'string' && isAbsolute(path) ? path : undefined;
}
