import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { buildSync } from 'esbuild';
import type { Sandbox } from '../../test/support/sandbox.ts';

export const EMPTY_SERVER = fileURLToPath(new URL('empty-server.js', import.meta.url));

/** pharo-agent is bundled, which alone makes it start sooner, so its floor is bundled too. */
export function bundleEmptyServer(sandbox: Sandbox): string {
  const outfile = join(sandbox.directory, 'empty-server.mjs');
  buildSync({ entryPoints: [EMPTY_SERVER], outfile, bundle: true, minify: true, format: 'esm', platform: 'node' });
  return outfile;
}

export async function connectTo({ root, env }: Sandbox, ...args: string[]): Promise<Client> {
  const client = new Client({ name: 'bench', version: '0' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: root, env }));
  return client;
}
