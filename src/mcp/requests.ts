import { ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import { UsageError } from '../support/errors.ts';
import { describeError } from '../tools/pipeline.ts';
import { Call } from '../workspace/call.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** For requests other than tool calls, whose only way to fail is a protocol error. Notices go to the host's log. */
export async function answerRequest<Result>(
  workspace: Workspace,
  signal: AbortSignal,
  work: (call: Call) => Promise<Result>,
): Promise<Result> {
  const call = new Call(workspace, { signal });
  try {
    return await work(call);
  } catch (error) {
    if (error instanceof ProtocolError) throw error;
    const code = error instanceof UsageError ? ProtocolErrorCode.InvalidParams : ProtocolErrorCode.InternalError;
    throw new ProtocolError(code, describeError(error, signal));
  } finally {
    for (const notice of call.notices) process.stderr.write(`Note: ${notice}\n`);
  }
}

/** Every list fits in one page, so no cursor can be one that we gave. */
export function refuseCursor({ params }: { params?: { cursor?: string } }): void {
  if (params?.cursor !== undefined)
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, 'This list has one page. Ask for it with no cursor.');
}
