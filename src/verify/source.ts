import { resolve } from 'node:path';
import { declarationOf, imageIds } from '../images/declarations.ts';
import type { ImageDeclaration } from '../project/config.ts';
import { Refusal } from '../support/errors.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** Where a fresh image comes from, given an image's id, a URL, a file or a template. */
export function sourceOf(asked: string, workspace: Workspace): ImageDeclaration {
  if (imageIds(workspace.project).includes(asked)) {
    const { template, category, url, build, from, vm, forkOf, unavailable } = declarationOf(workspace.project, asked);
    if (forkOf || unavailable)
      throw new Refusal(unavailable ?? `${asked} is a fork, and has no source to make a fresh image from.`);
    return { template, category, url, build, from, vm };
  }
  if (/^https?:\/\//.test(asked)) return { url: asked };
  return /\.(image|zip)$/i.test(asked) ? { from: resolve(workspace.options.directory, asked) } : { template: asked };
}
