import { ResourceNotFoundError, type Server } from '@modelcontextprotocol/server';
import type { Workspace } from '../workspace/workspace.ts';
import type { ListChanges } from './list-changes.ts';
import { answerRequest, refuseCursor } from './requests.ts';

export function serveResources(server: Server, workspace: Workspace, changes: ListChanges): void {
  server.setRequestHandler('resources/list', (request, { mcpReq }) =>
    answerRequest(workspace, mcpReq.signal, async (call) => {
      refuseCursor(request);
      await changes.followResources();
      const own = await (await import('./own-resources.ts')).ownResources(workspace);
      const ofImages = await (await import('../extensions/offers.ts')).imageResources(call);
      return { resources: [...own, ...ofImages.map(({ read: _, ...resource }) => resource)] };
    }),
  );
  server.setRequestHandler('resources/templates/list', (request, { mcpReq }) =>
    answerRequest(workspace, mcpReq.signal, async (call) => {
      refuseCursor(request);
      const { OWN_TEMPLATES } = await import('./own-resources.ts');
      const ofImages = await (await import('../extensions/offers.ts')).imageResourceTemplates(call);
      return { resourceTemplates: [...OWN_TEMPLATES, ...ofImages] };
    }),
  );
  server.setRequestHandler('resources/read', ({ params: { uri } }, { mcpReq }) =>
    answerRequest(workspace, mcpReq.signal, async (call) => {
      const contents =
        (await (await import('./own-resources.ts')).readOwnResource(call, uri)) ??
        (await (await import('../extensions/offers.ts')).readImageResource(call, uri));
      if (contents) return { contents };
      throw new ResourceNotFoundError(uri, `There is no resource ${uri}. One is written like pharo://class/Cart.`);
    }),
  );
}
