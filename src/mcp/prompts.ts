import type { Server } from '@modelcontextprotocol/server';
import { UsageError } from '../support/errors.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { ListChanges } from './list-changes.ts';
import { answerRequest, refuseCursor } from './requests.ts';

/** The protocol's limit. */
const MOST_COMPLETIONS = 100;

export function servePrompts(server: Server, workspace: Workspace, changes: ListChanges): void {
  server.setRequestHandler('prompts/list', (request, { mcpReq }) =>
    answerRequest(workspace, mcpReq.signal, async (call) => {
      refuseCursor(request);
      changes.followPrompts();
      const prompts = await (await import('../prompts/catalog.ts')).listPrompts(call);
      return {
        prompts: prompts.map(({ name, description, arguments: args }) => ({
          name,
          description,
          arguments: args.map(({ choices: _, ...argument }) => argument),
        })),
      };
    }),
  );
  server.setRequestHandler('prompts/get', ({ params }, { mcpReq }) =>
    answerRequest(workspace, mcpReq.signal, async (call) => {
      const { getPrompt } = await import('../prompts/catalog.ts');
      return { ...(await getPrompt(call, params.name, params.arguments ?? {})) };
    }),
  );
  server.setRequestHandler('completion/complete', ({ params: { ref, argument, context } }, { mcpReq }) =>
    answerRequest(workspace, mcpReq.signal, async (call) => {
      const { listPrompts } = await import('../prompts/catalog.ts');
      const { completeArgument } = await import('../prompts/completion.ts');
      const prompt =
        ref.type === 'ref/prompt' ? (await listPrompts(call)).find(({ name }) => name === ref.name) : undefined;
      if (ref.type === 'ref/prompt' && !prompt) throw new UsageError(`There is no prompt ${ref.name}.`);
      const wanted = prompt ? prompt.arguments.find(({ name }) => name === argument.name) : argument;
      const all = wanted ? await completeArgument(call, wanted, argument.value, context?.arguments) : [];
      const values = all.slice(0, MOST_COMPLETIONS);
      return { completion: { values, total: all.length, hasMore: all.length > values.length } };
    }),
  );
}
