import { resolve } from 'node:path';
import { type Document, isTable } from '../../documents/document.ts';
import { Refusal } from '../../support/errors.ts';
import { isInside } from '../../support/paths.ts';
import { type Finding, type Part, SERVER_NAME } from '../host.ts';
import { explainCommand, indexOfProgram } from '../launch.ts';
import type { ConfigFile, Site } from '../site.ts';

/** How a host declares MCP servers. */
export interface ServerFormat {
  /** All that the host reads. See `chooseFile`. */
  files: ConfigFile[];
  /** The key that holds the servers. */
  table: string;
  command(words: string[]): Record<string, unknown>;
  /** The rest of a new entry. Afterwards these are the user's to change. */
  defaults: Record<string, unknown>;
  /** Lists that must hold these items, whatever else the user has added. */
  lists?: Record<string, string[]>;
}

/** The file that has our server; else the first that exists; else the last. */
export function chooseFile<F extends ConfigFile>(site: Site, files: F[], table: string): F {
  const existing = files.filter(({ path }) => site.draft.read(path) !== undefined);
  const declaring = existing.filter((file) => site.open(file).get([table, SERVER_NAME]) !== undefined);
  if (declaring.length > 1) {
    throw new Refusal(`${declaring.map(({ path }) => path).join(' and ')} both declare ${SERVER_NAME}. Keep one.`);
  }
  return declaring[0] ?? existing[0] ?? (files.at(-1) as F);
}

/** The server's entry. One that the user wrote for pharo-agent is kept, and mended only where it would not work. */
export function serverPart({ files, table, command, defaults, lists = {} }: ServerFormat): Part {
  const keys = [table, SERVER_NAME];
  const fileOf = (site: Site): ConfigFile => chooseFile(site, files, table);
  const isOurs = (site: Site, document: Document): boolean => {
    const words = commandOf(document.get(keys));
    return document.wasAdded(keys) ? words.includes('mcp') : site.isOrphan && indexOfProgram(words, 'mcp') >= 0;
  };

  const refuseRivals = (site: Site, document: Document): void => {
    const entry = document.get(keys);
    if (entry !== undefined && !isOurs(site, document) && indexOfProgram(commandOf(entry), 'mcp') < 0) {
      throw new Refusal(`${document.path}: another server is already named ${SERVER_NAME}. Rename or remove it.`);
    }
    for (const [name, other] of Object.entries(document.get([table]) ?? {})) {
      if (name === SERVER_NAME || indexOfProgram(commandOf(other), 'mcp') < 0) continue;
      throw new Refusal(
        `${document.path}: the server ${name} already runs pharo-agent, and an agent must not get two. Rename it to ${SERVER_NAME}, or remove it.`,
      );
    }
  };

  return {
    install(site, launch) {
      site.edit(fileOf(site), (document) => {
        refuseRivals(site, document);
        const entry = document.get(keys) as Record<string, unknown> | undefined;
        if (!entry) return document.change(keys, { ...command([...launch.words, 'mcp']), ...defaults, ...lists });
        const words = commandOf(entry);
        if (isOurs(site, document)) document.claim(keys);
        if (isOurs(site, document) || !explainCommand(site.root, words, 'mcp').isFine) {
          const fresh = command([...launch.words, ...words.slice(words.indexOf('mcp'))]);
          for (const [key, value] of Object.entries(fresh)) document.change([...keys, key], value);
        }
        for (const [key, items] of Object.entries(lists)) {
          document.change([...keys, key], [...new Set([entry[key] ?? [], items].flat())]);
        }
      });
    },

    remove(site) {
      site.edit(fileOf(site), (document) => {
        if (isOurs(site, document)) document.delete(keys);
        // Where another server has taken the name since, the entry is no longer ours to delete.
        if (document.wasAdded(keys)) document.disclaim(keys);
        document.revert(keys);
      });
    },

    inspect(site, fix): Finding {
      const document = site.open(fileOf(site));
      const fault = (detail: string): Finding => ({
        topic: 'server',
        isFine: false,
        detail: `${document.path}: ${detail}`,
      });
      refuseRivals(site, document);
      const entry = document.get(keys);
      if (!isTable(entry)) return fault(`${SERVER_NAME} is not declared. ${fix}`);
      const { isFine, text } = explainCommand(site.root, commandOf(entry), 'mcp');
      if (!isFine) return fault(`${text}. ${fix}`);
      if (entry.enabled === false) return fault(`${SERVER_NAME} is turned off. Remove its "enabled" setting.`);
      if (typeof entry.cwd === 'string' && !isInside(site.root, resolve(site.root, entry.cwd))) {
        return fault(`${SERVER_NAME} starts in ${entry.cwd}, so it serves another project. Remove its "cwd" setting.`);
      }
      for (const [key, items] of Object.entries(lists)) {
        const missing = items.find((item) => ![entry[key]].flat().includes(item));
        if (missing) return fault(`${key} lacks ${missing}. ${fix}`);
      }
      return { topic: 'server', isFine: true, detail: `${document.path} ${text}` };
    },
  };
}

function commandOf(entry: unknown): string[] {
  return isTable(entry) ? [entry.command, entry.args].flat().filter((word) => typeof word === 'string') : [];
}
