import { existsSync } from 'node:fs';
import { type ImageDeclaration, readConfig } from '../project/config.ts';
import type { Project } from '../project/project.ts';
import { Refusal } from '../support/errors.ts';
import { didYouMean } from '../support/nearest.ts';
import { ImageFolder } from './image-folder.ts';

/** The image that a project has without declaring any: the current stable Pharo. */
export const IMPLICIT_ID = 'default';

export function isLinked({ scratch, forkOf }: ImageDeclaration): boolean {
  return !scratch && !forkOf;
}

/** The configured one; else among the linked images one that runs, the implicit one if it was made, or the first. */
export function defaultImageId(project: Project): string {
  const { defaultImage, images } = readConfig(project.root);
  if (defaultImage) return defaultImage;
  const declared = Object.keys(images).filter((id) => isLinked(images[id] as ImageDeclaration));
  if (declared.length === 0) return IMPLICIT_ID;
  const has = (id: string, file: string): boolean => existsSync(new ImageFolder(project, id).file(file));
  const others = declared.filter((id) => id !== IMPLICIT_ID);
  const { url, from, template = 'stable' } = images[IMPLICIT_ID] ?? {};
  // Declared as just what it would be anyway, the implicit image gives way as it does when it is not declared.
  const unmade = url || from || template !== 'stable' ? declared : [...others, ...declared];
  const candidates = has(IMPLICIT_ID, 'image.json') ? [IMPLICIT_ID, ...declared] : unmade;
  return candidates.find((id) => has(id, 'keeper.json')) ?? (candidates[0] as string);
}

/** Declared images, and those that were made and are declared no more. */
export function imageIds(project: Project): string[] {
  const ids = [...Object.keys(readConfig(project.root).images), ...ImageFolder.idsIn(project)];
  return [...new Set([...ids, defaultImageId(project)])];
}

export function declarationOf(project: Project, id: string): ImageDeclaration {
  const declared = readConfig(project.root).images[id];
  if (declared) return declared;
  if (id === IMPLICIT_ID) return {};
  const ids = imageIds(project);
  // A branch switch can take a declaration away from an image that exists.
  if (ids.includes(id) && new ImageFolder(project, id).state)
    return { scratch: new ImageFolder(project, id).state?.linked.length === 0 };
  throw new Refusal(
    `There is no image ${id}.${didYouMean(id, ids)} This project has ${ids.join(', ')}; the image_add tool declares another.`,
  );
}

/** The folder of the image that a tool's `image` argument means. An unknown id is refused before it becomes a path. */
export function folderOf(project: Project, id = defaultImageId(project)): ImageFolder {
  declarationOf(project, id);
  return new ImageFolder(project, id);
}
