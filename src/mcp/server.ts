import { Server } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { VERSION } from '../installation.ts';
import { Workspace } from '../workspace/workspace.ts';
import { ListChanges } from './list-changes.ts';
import { servePrompts } from './prompts.ts';
import { serveResources } from './resources.ts';
import { serveTools } from './tools.ts';

/** One host shows only the first 250 characters, so they hold the whole loop. */
const INSTRUCTIONS =
  'Pharo Smalltalk: find code with search, see it with read, try things with evaluate, change it with edit (pass test to run tests in the same call), finish with test and check. ' +
  'Image and Tonel files stay in step: never file in or export. ' +
  'A target is a package (Shop-Core), a class (Cart) or a method (Cart>>add:, Cart class>>new). ' +
  'Do not guess selectors: search for them. tool_search finds the debugger, undo, history and image management. ' +
  'The resource pharo://guide/README.md is a short guide to Pharo.';

const CAPABILITIES = { tools: {}, prompts: { listChanged: true }, resources: { listChanged: true }, completions: {} };

/** Room for the longest argument however it is escaped, and for refusing a far longer one in words. */
const MESSAGE_LIMIT = 128 * 2 ** 20;

export interface ServeOptions {
  readOnly?: boolean;
  /** How long a call may take before it goes on as a job. */
  patienceMs: number;
}

/** Serves tools, prompts and resources over stdio until the host closes it. Nothing of the project is opened before the first request. */
export function serveMcp({ readOnly, patienceMs }: ServeOptions): void {
  const workspace = new Workspace({ directory: process.cwd(), watch: true, readOnly });
  const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MESSAGE_LIMIT });
  serveStdio(() => createServer(workspace, patienceMs), {
    transport,
    onerror: ({ message }) => console.error(message),
  });
  // The transport stops reading after a message past its limit, and a host must not be left waiting.
  process.stdin.once('pause', () => process.stdin.destroy());
  process.stdin.once('close', () => {
    workspace.close();
    process.exit(0);
  });
}

function createServer(workspace: Workspace, patienceMs: number): Server {
  const server = new Server(
    { name: 'pharo-agent', version: VERSION },
    { capabilities: CAPABILITIES, instructions: INSTRUCTIONS },
  );
  const changes = new ListChanges(server, workspace);
  serveTools(server, workspace, patienceMs);
  servePrompts(server, workspace, changes);
  serveResources(server, workspace, changes);
  return server;
}
