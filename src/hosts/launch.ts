import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { isTable } from '../documents/document.ts';
import { installedPath, VERSION } from '../installation.ts';
import { Refusal } from '../support/errors.ts';

const NAME = 'pharo-agent';
const SCRIPT = 'dist/pharo-agent.js';

/**
 * Node looks for a package upwards from any subfolder, as no relative path would. Without its `-e`, the process is
 * then like any other to whatever reads its arguments.
 */
const FROM_NODE_MODULES = ['node', '-e', `process.execArgv=[];require('${NAME}/${SCRIPT}')`, NAME];

/** How a host starts this installation. */
export interface Launch {
  /** The program and its first arguments. `mcp` or `hook …` follows. */
  words: string[];
  /** Whether it names no path of this machine. */
  isPortable: boolean;
}

export function launchFor(root: string): Launch {
  const script = installedPath(SCRIPT);
  if (isSameFile(scriptOnPath(), script)) return { words: [NAME], isPortable: true };
  if (isSameFile(join(root, 'node_modules', NAME, SCRIPT), script))
    return { words: FROM_NODE_MODULES, isPortable: true };
  // The name outlives an upgrade of Node, and PowerShell runs no quoted program.
  const isNamed = process.platform === 'win32' || isSameFile(findProgram('node'), process.execPath);
  const words = [
    isNamed ? 'node' : process.execPath,
    process.platform === 'win32' ? script.replaceAll('\\', '/') : script,
  ];
  const variable = /\$\{\w+(:-[^}]*)?\}|\{(env|file):.*?\}/.exec(words.join(' '))?.[0];
  if (variable) throw unspeakable(script, `a host would take ${variable} for a variable`);
  return { words, isPortable: false };
}

/** The words as one line for a hook: for sh, or on Windows for cmd, PowerShell and Git Bash alike. */
export function shellLine(words: string[], platform = process.platform): string {
  return words
    .map((word) => {
      if (/^[\w/:.-]+$/.test(word)) return word;
      if (!/["$`\\%!“”„]/.test(word)) return `"${word}"`;
      if (platform !== 'win32') return `'${word.replaceAll("'", `'\\''`)}'`;
      throw unspeakable(word, 'the shells of Windows do not agree on how to quote it');
    })
    .join(' ');
}

/** The words of a line that `shellLine` wrote. */
export function wordsOf(line: string): string[] {
  return (line.match(/(?:'[^']*'|"[^"]*"|\\'|[^\s'"])+/g) ?? []).map((word) =>
    word.replace(/'([^']*)'|"([^"]*)"|\\(')/g, '$1$2$3'),
  );
}

/** Where in a command the word stands that names pharo-agent and is followed by `subcommand`. Else -1. */
export function indexOfProgram(words: string[], subcommand: string): number {
  return words.findIndex(
    (word, index) => /(^|[\\/])pharo-agent(\.(js|cmd))?$/.test(word) && words[index + 1] === subcommand,
  );
}

/**
 * What a command from a project's config would run, or why it would not. Nothing is run to find out: the config may
 * come from anyone.
 */
export function explainCommand(root: string, words: string[], subcommand: string): { isFine: boolean; text: string } {
  const fault = (text: string) => ({ isFine: false, text });
  const [program = ''] = words;
  if (!findProgram(program, root))
    return fault(`${program} ${/[\\/]/.test(program) ? 'does not exist' : 'is not on PATH'}`);
  const word = words[indexOfProgram(words, subcommand)];
  if (!word) return fault(`${words.join(' ')} does not run pharo-agent`);
  const named = words.includes(FROM_NODE_MODULES[2] as string) ? join('node_modules', NAME, SCRIPT) : word;
  const script = named === NAME ? scriptOnPath() : resolve(root, named);
  if (!script) return fault(`${NAME} is not on PATH`);
  if (!existsSync(script)) return fault(`${named} does not exist`);
  if (isSameFile(script, installedPath(SCRIPT))) return { isFine: true, text: 'runs this installation' };
  const version = versionOf(script);
  return version === undefined || version === VERSION
    ? { isFine: true, text: `runs another installation, ${script}` }
    : fault(`it runs pharo-agent ${version} (${script}), and this is ${VERSION}`);
}

export function findProgram(name: string, base = ''): string | undefined {
  // npm and npx add such folders only for the length of one command.
  const folders = (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && !/node_modules[\\/]\.bin[\\/]?$/.test(folder));
  const endings = process.platform === 'win32' ? ['.exe', '.cmd', ''] : [''];
  return (/[\\/]/.test(name) ? [resolve(base, name)] : folders.map((folder) => join(folder, name)))
    .flatMap((path) => endings.map((ending) => path + ending))
    .find((path) => existsSync(path) && statSync(path).isFile());
}

/** npm puts a link on PATH, or on Windows a batch file beside its node_modules. */
function scriptOnPath(): string | undefined {
  const program = findProgram(NAME);
  const beside = program?.endsWith('.cmd') && join(dirname(program), 'node_modules', NAME, SCRIPT);
  return beside && existsSync(beside) ? beside : program;
}

function versionOf(script: string): string | undefined {
  try {
    const manifest: unknown = JSON.parse(readFileSync(join(realpathSync(script), '../../package.json'), 'utf8'));
    return isTable(manifest) && manifest.name === NAME ? String(manifest.version) : undefined;
  } catch {
    return undefined;
  }
}

function isSameFile(a: string | undefined, b: string): boolean {
  return a !== undefined && existsSync(a) && existsSync(b) && realpathSync.native(a) === realpathSync.native(b);
}

function unspeakable(path: string, cause: string): Refusal {
  return new Refusal(`A host cannot be told to run ${path}: ${cause}. Put pharo-agent on PATH, or move it.`);
}
