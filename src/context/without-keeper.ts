import { folderOf, IMPLICIT_ID } from '../images/declarations.ts';
import { ImageFolder } from '../images/image-folder.ts';
import type { Project } from '../project/project.ts';
import { Refusal } from '../support/errors.ts';
import { assemble } from './assemble.ts';
import type { Context, ContextRequest } from './layer.ts';

export function buildWithoutKeeper(
  project: Project,
  request: ContextRequest,
  folder = defaultFolder(project),
): Promise<Context> {
  return assemble({ project, question: request.question, folder }, request);
}

/** A broken config costs only the project layer, which names the fault. */
export function defaultFolder(project: Project): ImageFolder {
  try {
    return folderOf(project);
  } catch (error) {
    if (error instanceof Refusal) return new ImageFolder(project, ImageFolder.idsIn(project)[0] ?? IMPLICIT_ID);
    throw error;
  }
}
