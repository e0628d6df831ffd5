import { readFileSync } from 'node:fs';
import {
  type CallToolResult,
  type Tool as ListedTool,
  Server,
  type ToolAnnotations,
} from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { VERSION } from '../installation.ts';
import { describeProgress, type Progress } from '../support/progress.ts';
import { schemaOf } from '../tools/arguments.ts';
import { toolsOnOffer } from '../tools/catalog.ts';
import type { Answer, Effect } from '../tools/tool.ts';
import { Workspace } from '../workspace/workspace.ts';
import { callWithinPatience } from './patience.ts';

const PROGRESS_INTERVAL_MS = 400;

const INSTRUCTIONS =
  'Pharo Smalltalk: find code with search, see it with read, change it with edit (pass test to run tests in the same call), try things with evaluate. ' +
  'The live image and the Tonel files stay in step, so never file in or export. ' +
  'A target is a package (Shop-Core), a class (Cart) or a method (Cart>>add:, Cart class>>new). ' +
  'Do not guess selectors: search for them. tool_search finds the debugger, undo, history and image management.';

const ANNOTATIONS: Record<Exclude<Effect, 'forwards'>, ToolAnnotations> = {
  reads: { readOnlyHint: true, openWorldHint: false },
  changes: { destructiveHint: false, openWorldHint: false },
  runs: { destructiveHint: true, openWorldHint: true },
  discards: { destructiveHint: true, openWorldHint: false },
};

export interface ServeOptions {
  readOnly?: boolean;
  /** How long a call may take before it goes on as a job. */
  patienceMs: number;
}

/** Serves the tools over stdio until the host closes it. Nothing of the project is opened before the first call. */
export function serveMcp({ readOnly, patienceMs }: ServeOptions): void {
  const workspace = new Workspace({ directory: process.cwd(), watch: true, readOnly });
  serveStdio(() => createServer(workspace, patienceMs));
  process.stdin.once('close', () => {
    workspace.close();
    process.exit(0);
  });
}

function createServer(workspace: Workspace, patienceMs: number): Server {
  const { readOnly } = workspace.options;
  const server = new Server(
    { name: 'pharo-agent', version: VERSION },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  server.setRequestHandler('tools/list', () => ({
    tools: toolsOnOffer(readOnly)
      .filter(({ advertised }) => advertised)
      .map((tool) => ({
        name: tool.name,
        description: tool.description,
        inputSchema: schemaOf(tool) as ListedTool['inputSchema'],
        annotations: ANNOTATIONS[tool.effect === 'forwards' ? (readOnly ? 'reads' : 'runs') : tool.effect],
      })),
  }));
  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }): Promise<CallToolResult> => {
    const progressToken = mcpReq._meta?.progressToken;
    let reportedAt = Date.now();
    let reports = 0;
    const onProgress = (progress: Progress): void => {
      if (progressToken === undefined || Date.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
      reportedAt = Date.now();
      // The protocol wants a number that only grows, which the counts of successive steps do not.
      const notification = { progressToken, progress: ++reports, message: describeProgress(progress) };
      mcpReq.notify({ method: 'notifications/progress', params: notification }).catch(() => {});
    };
    const { outcome, text, picture }: Omit<Answer, 'data'> = await callWithinPatience(
      workspace,
      params.name,
      params.arguments ?? {},
      { signal: mcpReq.signal, onProgress },
      patienceMs,
    );
    // Text alone: hosts disagree on which part the model sees where there is structured content too.
    return {
      content: [
        { type: 'text', text },
        ...(picture ? [{ type: 'image' as const, mimeType: 'image/png', data: readFileSync(picture, 'base64') }] : []),
      ],
      ...((outcome === 'refused' || outcome === 'misused') && { isError: true }),
    };
  });
  return server;
}
