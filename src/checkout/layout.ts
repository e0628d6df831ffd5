import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, posix, resolve, win32 } from 'node:path';
import type { Problem } from '../code/problem.ts';
import { readSton } from '../smalltalk/ston/reader.ts';
import { parseSton, type StonMap } from '../smalltalk/ston/ston.ts';
import { positionAt } from '../smalltalk/syntax/position.ts';
import { SmalltalkSyntaxError } from '../smalltalk/syntax/syntax-error.ts';
import type { TonelVersion } from '../smalltalk/tonel/style.ts';
import { namesIn } from '../support/paths.ts';

export const PACKAGE_FILE = 'package.st';
export const PROJECT_FILE = '.project';
export const PROPERTIES_FILE = '.properties';

const USUAL_SOURCE_DIRECTORIES = ['src', 'repository', 'source', ''];
const VERSIONS: Record<string, TonelVersion> = { '2.0': 2, '3.0': 3 };

/** Where and how a project keeps its code. */
export interface Layout {
  /** Relative to the root, with `/`. It is empty for the root itself. */
  sourceDirectory: string;
  /** The writer that `.properties` asks for. */
  pinnedVersion?: TonelVersion;
  problems: Problem[];
}

/** The root of the project that holds a folder. Where there is none, the folder itself. */
export function findProjectRoot(startDirectory: string): string {
  const folders = [resolve(startDirectory)];
  for (let last = folders[0] as string; dirname(last) !== last; last = dirname(last)) folders.push(dirname(last));
  const marked = folders.find((folder) => isProjectRoot(folder) || existsSync(join(folder, '.git')));
  if (marked) return marked;
  for (const folder of folders) {
    const found = USUAL_SOURCE_DIRECTORIES.find((directory) => holdsTonel(join(folder, directory)));
    if (found === '' && basename(folder) && USUAL_SOURCE_DIRECTORIES.includes(basename(folder))) return dirname(folder);
    if (found !== undefined) return folder;
  }
  return resolve(startDirectory);
}

/** Whether a root has anything to do with Pharo. It reads a few names, and builds no index. */
export function isPharoProject(root: string): boolean {
  return isProjectRoot(root) || USUAL_SOURCE_DIRECTORIES.some((directory) => holdsTonel(join(root, directory)));
}

function isProjectRoot(folder: string): boolean {
  return (
    existsSync(join(folder, '.pharo-agent', 'config.json')) || stonTextAt(join(folder, PROJECT_FILE)) !== undefined
  );
}

export function readLayout(root: string): Layout {
  const problems: Problem[] = [];
  const sourceDirectory = declaredSourceDirectory(root, problems) ?? usualSourceDirectory(root);
  const propertiesPath = posix.join(sourceDirectory, PROPERTIES_FILE);
  const properties = readSettings(root, propertiesPath, problems);
  const directory = join(root, sourceDirectory);
  if (properties?.get('format') === 'filetree' || holdsFileTree(directory)) {
    problems.push({
      ...startOf(properties ? propertiesPath : sourceDirectory || '.'),
      severity: holdsTonel(directory) ? 'warning' : 'error',
      rule: 'filetree',
      message:
        'This code is in FileTree format, and pharo-agent reads only Tonel. To convert it, open the repository ' +
        'in Iceberg, choose "Convert repository sources to tonel", and commit',
    });
  }
  const version = properties?.get('version');
  // Pharo takes a version that it does not know for the first.
  const pinnedVersion = version === undefined ? undefined : (VERSIONS[String(version)] ?? 1);
  return { sourceDirectory, pinnedVersion, problems };
}

function declaredSourceDirectory(root: string, problems: Problem[]): string | undefined {
  const declared = readSettings(root, PROJECT_FILE, problems)?.get('srcDirectory');
  if (declared === undefined) return undefined;
  const directory = typeof declared === 'string' ? posix.normalize(`${declared.replaceAll('\\', '/') || '.'}/`) : '/';
  if (!win32.isAbsolute(directory) && !directory.startsWith('../')) {
    return directory === './' ? '' : directory.slice(0, -1);
  }
  const message = "srcDirectory must name a folder inside the project, such as 'src'";
  problems.push({ ...startOf(PROJECT_FILE), severity: 'error', rule: 'project', message });
  return undefined;
}

function usualSourceDirectory(root: string): string {
  return (
    USUAL_SOURCE_DIRECTORIES.find((directory) => holdsTonel(join(root, directory))) ??
    USUAL_SOURCE_DIRECTORIES.find((directory) => holdsFileTree(join(root, directory))) ??
    'src'
  );
}

function readSettings(root: string, file: string, problems: Problem[]): StonMap | undefined {
  const text = stonTextAt(join(root, file));
  if (text === undefined) return undefined;
  try {
    // Pharo reads one value, and ignores what follows.
    const settings = parseSton(text.slice(0, readSton(text, text.indexOf('{')).end));
    return settings instanceof Map ? settings : undefined;
  } catch (error) {
    if (!(error instanceof SmalltalkSyntaxError)) throw error;
    const { message, offset } = error;
    problems.push({ file, ...positionAt(text, offset), severity: 'error', rule: 'project', message });
    return undefined;
  }
}

/** Other tools use these names too, as Eclipse does for its XML `.project`. Pharo's files hold a map. */
function stonTextAt(path: string): string | undefined {
  try {
    const text = readFileSync(path, 'utf8');
    return /^\s*\{/.test(text) ? text : undefined;
  } catch {
    return undefined;
  }
}

function holdsTonel(directory: string): boolean {
  return visibleNamesIn(directory).some((name) => existsSync(join(directory, name, PACKAGE_FILE)));
}

function holdsFileTree(directory: string): boolean {
  return visibleNamesIn(directory).some(
    (name) =>
      name.endsWith('.package') &&
      visibleNamesIn(join(directory, name)).some((part) => /\.(class|trait|extension|meta)$/.test(part)),
  );
}

function visibleNamesIn(directory: string): string[] {
  return namesIn(directory).filter((name) => !name.startsWith('.'));
}

/** The position of a problem that is about a whole file or folder. */
export function startOf(file: string): Pick<Problem, 'file' | 'line' | 'column'> {
  return { file, line: 1, column: 1 };
}
