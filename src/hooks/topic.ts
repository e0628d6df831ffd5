import { existsSync, realpathSync } from 'node:fs';
import { join, sep } from 'node:path';
import { PACKAGE_FILE, readLayout } from '../checkout/layout.ts';
import { entriesIn } from '../support/paths.ts';
import type { HookInput } from './input.ts';
import { Transcript } from './transcript.ts';

const PHARO_WORDS = /\b(?:pharo|smalltalk|tonel|iceberg|metacello|sunit|epicea|morphic|seaside)\b|\bBaselineOf/i;
/** `Cart>>total`, a Tonel file, or a selector such as `#add:` or `at:put:`. */
const PHARO_CODE = /\b[A-Z]\w*(?: class)? ?>> ?#?[a-z]|\w\.st\b|#[a-z]\w*:|(?:^|[\s`'"(])(?:[a-z]\w*:){2,}(?![\w:/])/;
/** A call of one of our tools, or one that names a Tonel file, as Claude Code and Codex log them. */
const PHARO_CALL = /"type": ?"(?:tool_use|function_call|custom_tool_call)".{0,300}?(?:mcp__[\w-]*pharo|\.class\.st)/;
const TRANSCRIPT_TAIL = 256 * 1024;

const OTHER_CODE =
  /^(?:package\.json|pyproject\.toml|Cargo\.toml|go\.mod|pom\.xml|build\.gradle|Gemfile|composer\.json|CMakeLists\.txt)$|\.(?:[cm]?[jt]sx?|vue|svelte|py|rb|go|rs|java|kt|scala|cs|php|swift|dart|ex|c|cpp|tf)$/;
/** What a Pharo project keeps beside its code. */
const TRIMMINGS = /^(?:\..*|docs?|documentation|resources|assets|scripts|pharo-local)$/i;
const SEARCH_DEPTH = 4;
const MOST_FOLDERS = 200;

/** In a repository of Pharo alone, every chat is. Where there is other code, the chat has to show a sign. */
export function isAboutPharo(root: string, { cwd, prompt = '', transcript_path }: HookInput): boolean {
  if (PHARO_WORDS.test(prompt) || PHARO_CODE.test(prompt)) return true;
  const source = join(root, readLayout(root).sourceDirectory);
  const packages = entriesIn(source)
    .map(({ name }) => name)
    .filter((name) => existsSync(join(source, name, PACKAGE_FILE)));
  const folders = packages.map((name) => join(source, name));
  if (!hasOtherCode(root, new Set(folders))) return true;
  const here = realpathSync.native(cwd) + sep;
  if (folders.some((folder) => here.startsWith(realpathSync.native(folder) + sep))) return true;
  const classes = folders.flatMap(entriesIn).flatMap(({ name }) => /^\w+(?=\.(?:class|trait)\.st$)/.exec(name) ?? []);
  const names = new Set([...packages, ...classes]);
  if ([/[\w-]+/g, /\w+/g].some((word) => prompt.match(word)?.some((each) => names.has(each)))) return true;
  const transcript = new Transcript(transcript_path);
  return PHARO_CALL.test(transcript.textFrom(Math.max(0, transcript.size - TRANSCRIPT_TAIL)));
}

function hasOtherCode(root: string, packages: Set<string>): boolean {
  const queue = [{ folder: root, depth: 0 }];
  for (const [index, { folder, depth }] of queue.entries()) {
    if (index === MOST_FOLDERS) break;
    for (const entry of entriesIn(folder).filter(({ name }) => !TRIMMINGS.test(name))) {
      const path = join(folder, entry.name);
      if (!entry.isDirectory() && OTHER_CODE.test(entry.name)) return true;
      if (entry.isDirectory() && depth < SEARCH_DEPTH && !packages.has(path))
        queue.push({ folder: path, depth: depth + 1 });
    }
  }
  return false;
}
