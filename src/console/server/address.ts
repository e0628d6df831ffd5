import { join } from 'node:path';
import * as z from 'zod';
import type { Project } from '../../project/project.ts';
import { Refusal } from '../../support/errors.ts';
import { readStored } from '../../support/json-file.ts';
import { replaceFile } from '../../support/replace-file.ts';

const FORMAT = 1;
const PROBE_MS = 5000;
export const LOOPBACK = '127.0.0.1';

const addressSchema = z.object({ port: z.int().min(1).max(65_535), token: z.string().regex(/^[\w-]{32,}$/) });

/** Where a project's console listens. It outlives the server, so that an open page finds the next one. */
export type Address = z.infer<typeof addressSchema>;

export function addressPath(project: Project): string {
  return join(project.stateDirectory, 'console.json');
}

export function readAddress(project: Project): Address | undefined {
  const path = addressPath(project);
  const stored = readStored<unknown>(path, FORMAT);
  if (stored === undefined) return undefined;
  const { data } = addressSchema.safeParse(stored);
  if (data) return data;
  throw new Refusal(`${path} does not hold a port and a token. Delete it, and the console picks new ones.`);
}

export function writeAddress(project: Project, address: Address): void {
  replaceFile(addressPath(project), `${JSON.stringify({ ...address, version: FORMAT })}\n`, { mode: 0o600 });
}

/** A browser sends no fragment to any server. */
export function urlOf({ port, token }: Address): string {
  return `http://${LOOPBACK}:${port}/#token=${token}`;
}

/** Whether this project's console answers there. */
export async function isServed(address: Address, project: Project): Promise<boolean> {
  return (await ask(address, 'project').catch(() => undefined))?.root === project.root;
}

/** An address that lets one browser in, once. */
export async function ticketUrlOf(address: Address): Promise<string> {
  return `http://${LOOPBACK}:${address.port}/#ticket=${(await ask(address, 'ticket')).ticket}`;
}

async function ask({ port, token }: Address, name: string): Promise<Record<string, unknown>> {
  const response = await fetch(`http://${LOOPBACK}:${port}/api/${name}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, connection: 'close' },
    body: '{}',
    redirect: 'error',
    signal: AbortSignal.timeout(PROBE_MS),
  });
  return (await response.json()) as Record<string, unknown>;
}
