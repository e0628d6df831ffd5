import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseSton, StonObject, type StonValue } from '../../smalltalk/ston/ston.ts';
import { SmalltalkSyntaxError } from '../../smalltalk/syntax/syntax-error.ts';
import { messageOf, Refusal } from '../../support/errors.ts';
import { launcherFolders } from '../installed-launcher.ts';
import { isFile } from '../transfer/disk.ts';
import type { Login } from '../transfer/http.ts';

/** One entry of a `sources.list`. */
export interface Source {
  type: string;
  name: string;
  shortName?: string;
  url?: string;
  filterPattern?: string;
  templateNameFormat?: string;
  login?: Login;
  children: Source[];
}

/** Reads the text of a list, which messages call `label`. */
export function parseSourceList(text: string, label: string): Source[] {
  try {
    const list = parseSton(text);
    if (!Array.isArray(list) && !(list instanceof StonObject && list.fields.size === 0)) {
      throw new Error('it is not a collection');
    }
    return sourcesIn(list, new Set());
  } catch (error) {
    const place = error instanceof SmalltalkSyntaxError ? `:${text.slice(0, error.offset).split('\n').length}` : '';
    const cause = text.trimStart().startsWith('<') ? 'it is a web page' : messageOf(error);
    throw new Refusal(`${label}${place} is not a template list: ${cause}.`);
  }
}

/** `seen` keeps a list that refers to itself finite. */
function sourcesIn(list: StonValue | undefined, seen: Set<StonObject>): Source[] {
  const elements = list instanceof StonObject ? list.elements : Array.isArray(list) ? list : [];
  return elements.flatMap((element) => {
    if (!(element instanceof StonObject) || seen.has(element)) return [];
    const text = (key: string): string | undefined => textOf(element.fields.get(key));
    const [type, name, username] = [text('type'), text('name'), text('username')];
    if (!type || !name) return [];
    if (element.fields.has('templates')) seen.add(element);
    return {
      type,
      name,
      shortName: text('shortName'),
      url: text('url'),
      filterPattern: text('filterPattern'),
      templateNameFormat: text('templateNameFormat'),
      login: username ? { username, password: text('password') ?? '' } : undefined,
      children: sourcesIn(element.fields.get('templates'), seen),
    };
  });
}

/** A URL may be written as `URL [ '…' ]`. */
function textOf(value: StonValue | undefined): string | undefined {
  const text = value instanceof StonObject ? value.elements[0] : value;
  return typeof text === 'string' && text !== '' ? text : undefined;
}

/** The user's own list, where Pharo Launcher keeps it. A broken one is empty, with the reason. */
export function userSources(): { sources: Source[]; fault?: string } {
  const path = join(launcherFolders().core, 'mysources.list');
  try {
    const text = isFile(path) ? readFileSync(path, 'utf8') : '';
    return { sources: text.trim() === '' ? [] : parseSourceList(text, path) };
  } catch (error) {
    return { sources: [], fault: `${messageOf(error)} Its templates are left out until it is mended.` };
  }
}

export function withDescendants(sources: Source[]): Source[] {
  return sources.flatMap((source) => [source, ...withDescendants(source.children)]);
}

/** The login that the user's list gives for `url`. It is looked up when needed, so that it is never stored or shown. */
export function loginFor(url: string): Login | undefined {
  const sources = withDescendants(userSources().sources).filter((source) => source.login);
  const originOf = (text = ''): string | undefined => (URL.canParse(text) ? new URL(text).origin : undefined);
  const listedBy = (source: Source): boolean => source.type !== 'URL' && originOf(source.url) === originOf(url);
  return (sources.find((source) => source.url === url) ?? sources.find(listedBy))?.login;
}
