import { posix } from 'node:path';
import { findBlock, withoutBlock } from '../../documents/marked-block.ts';
import type { Finding, Host } from '../host.ts';
import type { Site } from '../site.ts';
import { GUIDE_FOLDER } from './generated.ts';

const POINTER = `If the task involves Pharo or Smalltalk code (\`.st\` files), first read \`${GUIDE_FOLDER}/README.md\` in the project's root, and use the \`pharo\` MCP tools.`;

/** For a host that has no way to import a file. */
export function referenceTo(path: string): string {
  return `This project's own instructions are in \`${path}\`. Read it.`;
}

/** Leaves our block in the guides that `hosts` read, and in none of the others that `former` hosts read. */
export function placePointers(site: Site, hosts: Host[], former: Host[]): void {
  const blocks = blocksFor(site, hosts);
  for (const name of [...hosts, ...former].flatMap(({ guides }) => guides)) {
    const path = fileOf(site, name);
    if (!blocks.has(path)) site.removeBlock(path);
  }
  for (const [path, content] of blocks) site.putBlock(path, content);
  for (const host of hosts.filter((each) => isCutOff(site, each))) {
    const path = guideOf(site, host);
    site.removeBlock(path);
    site.putBlock(path, blocks.get(path) ?? [], 'first');
  }
}

export function inspectPointer(site: Site, host: Host, hosts: Host[], fix: string): Finding {
  const path = guideOf(site, host);
  const content = blocksFor(site, hosts).get(path) ?? [];
  const fault = (cause: string): Finding => ({ topic: 'guide', isFine: false, detail: `${cause}. ${fix}` });
  if (isCutOff(site, host)) return fault(`${host.title} does not read ${path} as far as the pharo-agent block`);
  if (content.every((line) => blockIn(site, path).includes(line))) {
    return { topic: 'guide', isFine: true, detail: `${path} points to it` };
  }
  const first = host.guides.find((name) => site.draft.read(name) !== undefined);
  if (first && fileOf(site, first) !== path) return fault(`${first} hides ${path}`);
  return fault(blockIn(site, path) ? `the block in ${path} is stale` : `${path} has no pharo-agent block`);
}

function isCutOff(site: Site, host: Host): boolean {
  const path = guideOf(site, host);
  const text = site.draft.read(path) ?? '';
  return Buffer.byteLength(text.slice(0, findBlock(path, text)?.end ?? 0)) > (host.guideBytes ?? Infinity);
}

/** By file, the lines of its block. Hosts that read one file share one block. */
function blocksFor(site: Site, hosts: Host[]): Map<string, string[]> {
  const blocks = new Map(hosts.map((host) => [guideOf(site, host), [POINTER]]));
  for (const host of hosts) {
    if (!host.hides) continue;
    const [path, { paths, line, evenOurs }] = [guideOf(site, host), host.hides];
    const content = blocks.get(path) as string[];
    for (const name of paths(site)) {
      const hidden = fileOf(site, name);
      const isThere = hidden !== path && (isUsers(site, hidden) || (evenOurs && blocks.has(hidden)));
      // Once the user writes in a file that we made, its block alone tells that we did.
      const isOurDoing = !isUsers(site, path) || blockIn(site, path).includes(line(name));
      if (isThere && isOurDoing && !content.includes(line(name))) content.push('', line(name));
    }
  }
  return blocks;
}

function guideOf(site: Site, { guides, newGuide }: Host): string {
  return guides.map((name) => fileOf(site, name)).find((path) => isUsers(site, path)) ?? fileOf(site, newGuide(site));
}

/** Where git cannot make links, it checks one out as a file that holds the target's name. */
function fileOf({ draft }: Site, name: string): string {
  const text = draft.read(name) ?? '';
  const target = /^[\w./-]+\.md$/.test(text) && posix.join(posix.dirname(name), text);
  return draft.resolve(target && draft.read(target) !== undefined ? target : name);
}

/** Whether the file would be there without us. */
function isUsers(site: Site, path: string): boolean {
  const text = site.draft.read(path);
  if (text === undefined) return false;
  return !findBlock(path, text) || withoutBlock(path, text).trim() !== '' || site.beforeOf(path).blank !== undefined;
}

function blockIn({ draft }: Site, path: string): string {
  const text = draft.read(path) ?? '';
  const span = findBlock(path, text);
  return span ? text.slice(span.start, span.end) : '';
}
