import { readFileSync } from 'node:fs';
import {
  type CallToolResult,
  CLIENT_INFO_META_KEY,
  type Implementation,
  type Tool as ListedTool,
  type Server,
  type ToolAnnotations,
} from '@modelcontextprotocol/server';
import { identify } from '../activity/caller.ts';
import { describeProgress, type Progress } from '../support/progress.ts';
import { schemaOf } from '../tools/arguments.ts';
import { toolsOnOffer } from '../tools/catalog.ts';
import type { Answer, Effect } from '../tools/tool.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { callWithinPatience } from './patience.ts';
import { refuseCursor } from './requests.ts';

const PROGRESS_INTERVAL_MS = 400;

const ANNOTATIONS: Record<Exclude<Effect, 'forwards'>, ToolAnnotations> = {
  reads: { readOnlyHint: true, openWorldHint: false },
  changes: { destructiveHint: false, openWorldHint: false },
  runs: { destructiveHint: true, openWorldHint: true },
  discards: { destructiveHint: true, openWorldHint: false },
};

export function serveTools(server: Server, workspace: Workspace, patienceMs: number): void {
  const { readOnly } = workspace.options;
  server.setRequestHandler('tools/list', (request) => {
    refuseCursor(request);
    return {
      tools: toolsOnOffer(readOnly)
        .filter(({ advertised }) => advertised)
        .map((tool) => ({
          name: tool.name,
          description: tool.description,
          inputSchema: schemaOf(tool) as ListedTool['inputSchema'],
          annotations: ANNOTATIONS[tool.effect === 'forwards' ? (readOnly ? 'reads' : 'runs') : tool.effect],
        })),
    };
  });
  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }): Promise<CallToolResult> => {
    // Newer clients name themselves in each request, and older ones once.
    const client = (Object(mcpReq.envelope)[CLIENT_INFO_META_KEY] as Implementation) ?? server.getClientVersion();
    identify({ door: 'mcp', client: client?.name });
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
}
