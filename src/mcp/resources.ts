import { ResourceNotFoundError, type Server } from '@modelcontextprotocol/server';
import type { Workspace } from '../workspace/workspace.ts';
import type { ListChanges } from './list-changes.ts';
import { answerRequest, refuseCursor } from './requests.ts';

/** What an image defines takes the place of ours at the same URI. */
export function serveResources(server: Server, workspace: Workspace, changes: ListChanges): void {
  server.setRequestHandler('resources/list', (request, { mcpReq }) =>
    answerRequest(workspace, mcpReq.signal, async (call) => {
      refuseCursor(request);
      await changes.followResources();
      const own = await (await import('./own-resources.ts')).ownResources(workspace);
      const ofImages = await (await import('../extensions/offers.ts')).imageResources(call);
      const kept = own.filter(({ uri }) => !ofImages.some((each) => each.uri === uri));
      return { resources: [...kept, ...ofImages.map(({ read: _, ...resource }) => resource)] };
    }),
  );
  server.setRequestHandler('resources/templates/list', (request, { mcpReq }) =>
    answerRequest(workspace, mcpReq.signal, async (call) => {
      refuseCursor(request);
      const { OWN_TEMPLATES } = await import('./own-resources.ts');
      const ofImages = await (await import('../extensions/offers.ts')).imageResourceTemplates(call);
      const kept = OWN_TEMPLATES.filter(
        ({ uriTemplate }) => !ofImages.some((each) => each.uriTemplate === uriTemplate),
      );
      return { resourceTemplates: [...kept, ...ofImages] };
    }),
  );
  server.setRequestHandler('resources/read', ({ params: { uri } }, { mcpReq }) =>
    answerRequest(workspace, mcpReq.signal, async (call) => {
      const { readImageResource, seekImageResource } = await import('../extensions/offers.ts');
      const contents =
        (await readImageResource(call, uri)) ??
        (await (await import('./own-resources.ts')).readOwnResource(call, uri)) ??
        (await seekImageResource(call, uri));
      if (contents) return { contents };
      throw new ResourceNotFoundError(uri, `There is no resource ${uri}. One is written like pharo://class/Cart.`);
    }),
  );
}
