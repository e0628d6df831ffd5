import { createHash } from 'node:crypto';
import { lstatSync, readFileSync, readlinkSync, statSync } from 'node:fs';
import { createServer, type IncomingHttpHeaders, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { isAbsolute, join, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';
import { executableIn, vmPlatform } from '../../src/launcher/vm-location.ts';
import { isInside, realPath } from '../../src/support/paths.ts';
import { filesUnder } from './files.ts';

export type ZipEntries = Record<string, string | Buffer | { content: string | Buffer; mode: number }>;

type PharoFolders = { imageFolder: string; vmFolder: string; version?: string };

export const LIST_PATH = '/pharo-launcher/sources.list';
export const imagePath = (version = '130') => `/image/${version}/latest-64.zip`;
export const vmPath = (version = '130', channel = 'stable') =>
  `/get-files/${version}/pharo-vm-${vmPlatform()}-${channel}.zip`;

/** A loopback server laid out as Pharo's file server is. Give its `url` to PHARO_AGENT_MIRROR. */
export class FileServer {
  url = '';
  readonly requests: { path: string; headers: IncomingHttpHeaders; status: () => number }[] = [];
  private readonly routes = new Map<string, RequestListener>();
  private readonly server = createServer((request, response) => {
    const path = request.url ?? '';
    this.requests.push({ path, headers: request.headers, status: () => response.statusCode });
    const route = this.routes.get(path.replace(/\?.*/, ''));
    if (route) route(request, response);
    else response.writeHead(404).end('<html>Not Found</html>');
  });

  static async start(): Promise<FileServer> {
    const files = new FileServer();
    await new Promise<void>((resolve) => files.server.listen(0, '127.0.0.1', resolve));
    files.url = `http://127.0.0.1:${(files.server.address() as AddressInfo).port}`;
    return files;
  }

  /** Serves a file, with an ETag. */
  serve(path: string, content: string | Buffer): void {
    this.handle(path, sendFile(content));
  }

  /** Answers the first request with the first listener, and so on. The last one stays. */
  handle(path: string, ...listeners: RequestListener[]): void {
    this.routes.set(path, (...exchange) => (listeners.length > 1 ? listeners.shift() : listeners[0])?.(...exchange));
  }

  /** Serves a folder with an image and a folder with a VM as the stable Pharo, with a list that names it. */
  async servePharo({ imageFolder, vmFolder, version = '130' }: PharoFolders): Promise<void> {
    const name = `Pharo ${version.slice(0, -1)}.${version.slice(-1)} - 64bit (stable)`;
    this.serve(LIST_PATH, sourceList(group('Official distributions', release(name, version))));
    this.serve(imagePath(version), await zipOfFolder(imageFolder));
    this.serve(vmPath(version), await zipOfFolder(vmFolder));
  }

  /** The status of each answer given for a path. */
  answers(path: string): number[] {
    return this.requests.filter((each) => each.path.replace(/\?.*/, '') === path).map(({ status }) => status());
  }

  async close(): Promise<void> {
    const closed = new Promise((resolve) => this.server.close(resolve));
    this.server.closeAllConnections();
    await closed;
  }
}

export function sendFile(content: string | Buffer): RequestListener {
  const etag = `"${createHash('sha1').update(content).digest('hex')}"`;
  return (request, response) => {
    if (request.headers['if-none-match'] === etag) response.writeHead(304).end();
    else response.writeHead(200, { etag, 'content-length': Buffer.byteLength(content) }).end(content);
  };
}

/** Sends the first half of a file, then drops the connection or falls silent. */
export function sendHalf(content: Buffer, then: 'drop' | 'stall' = 'drop'): RequestListener {
  return (_, response) => {
    response.writeHead(200, { 'content-length': content.length });
    response.write(content.subarray(0, content.length >> 1), () => then === 'drop' && response.destroy());
  };
}

export function sendStatus(status: number, headers = {}): RequestListener {
  return (_, response) => response.writeHead(status, headers).end();
}

export const sourceList = (...sources: string[]) => `OrderedCollection [\n${sources.join(',\n')}\n]`;

export function source(type: string, name: string, fields: Record<string, string> = {}): string {
  const rest = Object.entries(fields).map(([key, value]) => `, #${key} : '${value.replace(/['\\]/g, '\\$&')}'`);
  return `PhLTemplateSource { #type : #${type}, #name : '${name}'${rest.join('')} }`;
}

export const group = (name: string, ...templates: string[]) =>
  `PhLTemplateSource { #type : #URLGroup, #name : '${name}', #templates : [ ${templates.join(', ')} ] }`;

export const release = (name: string, version: string) =>
  source('URL', name, { url: `https://files.pharo.org${imagePath(version)}` });

/** Entries are stored, not compressed, so that a test can find and damage their bytes. */
export function zipOf(entries: ZipEntries, { compress = false } = {}): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  for (const [name, entry] of Object.entries(entries)) {
    const { content, mode } = typeof entry === 'object' && 'mode' in entry ? entry : { content: entry, mode: 0o100644 };
    zip.addBuffer(Buffer.from(content), name, { mode, compress });
  }
  zip.end();
  return buffer(zip.outputStream);
}

export const linkTo = (target: string) => ({ content: target, mode: 0o120777 });

/** A link that leads out of the folder, as to a system's library, goes in as its target, since a VM's zip has none. */
function zipOfFolder(folder: string): Promise<Buffer> {
  const entryFor = (path: string) =>
    lstatSync(path).isSymbolicLink() && !isAbsolute(readlinkSync(path)) && isInside(realPath(folder), realPath(path))
      ? linkTo(readlinkSync(path))
      : { content: readFileSync(path), mode: statSync(path).mode };
  return zipOf(Object.fromEntries(filesUnder(folder).map((name) => [name, entryFor(join(folder, name))])));
}

/** An image header followed by `heap`. No VM could run it. */
export function imageBytes(heap = 'objects', format = 68021): Buffer {
  const header = Buffer.alloc(128);
  header.writeUInt32LE(format, 0);
  header.writeUInt32LE(header.length, 4);
  header.writeBigUInt64LE(BigInt(Buffer.byteLength(heap)), 8);
  return Buffer.concat([header, Buffer.from(heap)]);
}

/** A zip with the names of a published build of Pharo 13. */
export function imageZip(hash = 'aaaaaaa', heap = `objects of ${hash}`): Promise<Buffer> {
  const entries = {
    [`Pharo13.0-SNAPSHOT-64bit-${hash}.image`]: imageBytes(heap),
    [`Pharo13.0-SNAPSHOT-64bit-${hash}.changes`]: 'changes',
    [`Pharo13.0-64bit-${hash}.sources`]: 'sources',
    'pharo.version': '130\n',
  };
  return zipOf(entries, { compress: true });
}

/** A zip with a file where this OS's VM has its executable. */
export function vmZip(content = 'a VM', more: ZipEntries = {}): Promise<Buffer> {
  return zipOf({ [executableIn('').replaceAll(sep, '/')]: content, ...more });
}
