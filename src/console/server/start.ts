import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Project } from '../../project/project.ts';
import { codeOf, messageOf, Refusal } from '../../support/errors.ts';
import { withLock } from '../../support/lock.ts';
import { newToken } from '../../support/token.ts';
import { Workspace } from '../../workspace/workspace.ts';
import { type Address, addressPath, isServed, LOOPBACK, readAddress, writeAddress } from './address.ts';
import { createApp } from './app.ts';
import { Services } from './services.ts';

export interface ConsoleOptions {
  port?: number;
  model?: string;
  baseUrl?: string;
}

export interface Started {
  address: Address;
  root: string;
  notes: string[];
  /** Undefined where the console that runs is another process's. */
  stop?(): Promise<void>;
}

/** Serves the console of the project that holds `directory`, unless one is served already. */
export function startConsole(directory: string, options: ConsoleOptions): Promise<Started> {
  const workspace = new Workspace({ directory, watch: true });
  const { project } = workspace;
  return withLock(addressPath(project), async () => {
    const last = readAddress(project);
    if (last && (await isServed(last, project))) return pointTo(last, project, options);
    const services = new Services(workspace, options);
    const server = createServer();
    const port = await listen(server, options.port, last?.port);
    // Whatever holds the old port has been sent the old token.
    const address = port === last?.port ? last : { port, token: newToken() };
    server.on('request', getRequestListener(createApp(services, address).fetch, { overrideGlobalObjects: false }));
    writeAddress(project, address);
    const hasMoved = last && address !== last && !options.port;
    return {
      address,
      root: project.root,
      notes: hasMoved ? [`Another program has taken port ${last.port}, so the address is new.`] : [],
      async stop() {
        server.close().closeAllConnections();
        await services.close();
      },
    };
  });
}

function pointTo(
  address: Address,
  { root }: Project,
  { port = address.port, model, baseUrl }: ConsoleOptions,
): Started {
  const asksForOther = port !== address.port || model || baseUrl;
  const notes = asksForOther ? ['It keeps its own port and model. To change them, stop it first.'] : [];
  return { address, root, notes };
}

async function listen(server: Server, wanted: number | undefined, last = 0): Promise<number> {
  const port = wanted ?? last;
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (error) {
    if (wanted === undefined && port !== 0) return listen(server, undefined);
    const why = codeOf(error) === 'EADDRINUSE' ? 'another program has it' : messageOf(error);
    throw new Refusal(`Cannot listen on port ${port}: ${why}. Choose another with --port, or leave that out.`);
  }
}
