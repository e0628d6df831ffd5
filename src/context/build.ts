import { folderOf } from '../images/declarations.ts';
import type { Call } from '../workspace/call.ts';
import { askKeeper } from './ask-keeper.ts';
import type { Context, ContextRequest } from './layer.ts';
import { buildWithoutKeeper, defaultFolder } from './without-keeper.ts';

export type { Context, LayerReport } from './layer.ts';

/** The context for one request, from the image's keeper where one runs. It starts no image, and waits for none. */
export async function buildContext(
  call: Call,
  { image, ...request }: ContextRequest & { image?: string },
): Promise<Context> {
  const { project } = call.workspace;
  const folder = image === undefined ? defaultFolder(project) : folderOf(project, image);
  return (await askKeeper(folder, 'context', request)) ?? buildWithoutKeeper(project, request, folder);
}
