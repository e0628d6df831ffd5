import { posix } from 'node:path';
import { findBlock, withoutBlock } from '../../documents/marked-block.ts';
import type { Finding, Host } from '../host.ts';
import type { Site } from '../site.ts';
import { GUIDE_FOLDER } from './generated.ts';

const POINTER = `If the task involves Pharo or Smalltalk code (\`.st\` files), first read \`${GUIDE_FOLDER}/README.md\` in the project's root, and use the \`pharo\` MCP tools.`;

/** Leaves our block in the guides that `hosts` read, and in none of the others that `former` hosts read. */
export function placePointers(site: Site, hosts: Host[], former: Host[]): void {
  const blocks = blocksFor(site, hosts);
  for (const name of [...hosts, ...former].flatMap(({ guides }) => guides)) {
    const path = fileOf(site, name);
    if (!blocks.has(path)) site.removeBlock(path);
  }
  for (const [path, content] of blocks) site.putBlock(path, content);
}

export function inspectPointer(site: Site, host: Host, hosts: Host[], fix: string): Finding {
  const path = guideOf(site, host);
  const content = blocksFor(site, hosts).get(path) ?? [];
  if (content.every((line) => blockIn(site, path).includes(line))) {
    return { topic: 'guide', isFine: true, detail: `${path} points to it` };
  }
  const hider = [host.newGuide].find((name) => fileOf(site, name) !== path && blockIn(site, fileOf(site, name)));
  const cause = blockIn(site, path) ? `the block in ${path} is stale` : `${path} has no pharo-agent block`;
  return { topic: 'guide', isFine: false, detail: `${hider ? `${hider} hides ${path}` : cause}. ${fix}` };
}

/** By file, the lines of its block. Hosts that read one file share one block. */
function blocksFor(site: Site, hosts: Host[]): Map<string, string[]> {
  const blocks = new Map(hosts.map((host) => [guideOf(site, host), [POINTER]]));
  for (const host of hosts) {
    if (!host.hides) continue;
    const [path, hidden, { line, evenOurs }] = [guideOf(site, host), fileOf(site, host.hides.path), host.hides];
    const isThere = hidden !== path && (isUsers(site, hidden) || (evenOurs && blocks.has(hidden)));
    // Once the user writes in a file that we made, its block alone tells that we did.
    if (isThere && (!isUsers(site, path) || blockIn(site, path).includes(line))) blocks.get(path)?.push('', line);
  }
  return blocks;
}

function guideOf(site: Site, { guides, newGuide }: Host): string {
  return guides.map((name) => fileOf(site, name)).find((path) => isUsers(site, path)) ?? fileOf(site, newGuide);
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
