import * as z from 'zod';
import { declarationOf, imageIds } from '../../images/declarations.ts';
import { ImageFolder } from '../../images/image-folder.ts';
import { checkpointNamed, forkImage, restoreCheckpoint, takeCheckpoint } from '../../lifecycle/copies.ts';
import { declareImage } from '../../project/config.ts';
import { checkImageId } from '../../project/image-id.ts';
import { Refusal } from '../../support/errors.ts';
import { lines, listSome } from '../../support/text.ts';
import { defineTool, imageArgument } from '../tool.ts';
import { renderStarted, startImage } from './running.ts';

export const imageCheckpoint = defineTool({
  name: 'image_checkpoint',
  effect: 'changes',
  description: "Keep an image's whole state, live objects included, to go back to with image_restore.",
  input: z.object({ name: z.string().optional().describe('Default: the next number'), image: imageArgument }),
  bare: ['name'],
  example: 'before-migration',
  keywords: 'backup savepoint bookmark risky experiment',
  async run({ name, image: id }, call) {
    const image = call.image(id);
    await image.request('sync', {});
    const checkpoint = await takeCheckpoint(image.folder, name, (copyTo) => image.request('save', { copyTo }));
    return { image: image.id, name: checkpoint.name };
  },
  render: ({ image, name }) => `Image ${image} has a new checkpoint, ${name}.`,
});

export const imageRestore = defineTool({
  name: 'image_restore',
  effect: 'discards',
  description:
    "Take an image back to a checkpoint. No file changes: the checkout's present code is applied on top of it.",
  input: z.object({
    name: z.string().optional().describe('Default: the newest checkpoint'),
    force: z.boolean().default(false).describe('Also where the image has a window, which is closed unsaved'),
    image: imageArgument,
  }),
  bare: ['name'],
  example: 'before-migration',
  keywords: 'go back return earlier state objects roll back savepoint',
  async run({ name, force, image: id }, call) {
    const image = call.image(id);
    const checkpoint = checkpointNamed(image.folder, name);
    const { entry, dropped } = await restoreCheckpoint(image.folder, checkpoint, call.workspace.writer, force);
    image.forget();
    return { checkpoint: checkpoint.name, entry, dropped, ...(await startImage(image, call)) };
  },
  render: ({ image, checkpoint, entry, dropped, recovered }) =>
    lines(
      `Image ${image} is back at checkpoint ${checkpoint}, and no file changed. ${recovered ? `It ${recovered}.` : 'Nothing had to be applied from the checkout.'}`,
      dropped.length > 0 &&
        `Code outside the checkout went back too: ${listSome(dropped)}. Undo entry ${entry} to have it again.`,
    ),
});

export const imageFork = defineTool({
  name: 'image_fork',
  effect: 'changes',
  description:
    'Copy an image with its live objects, and start the copy. A fork is not linked to the checkout, so anything can be tried in it.',
  input: z.object({ to: z.string().describe('The id of the copy'), image: imageArgument }),
  bare: ['to'],
  example: 'experiment --image dev',
  keywords: 'experiment clone duplicate copy branch try safely',
  async run({ to, image: id }, call) {
    const { project } = call.workspace;
    const original = call.image(id);
    checkImageId(to, imageIds(project));
    if (imageIds(project).includes(to))
      throw new Refusal(`There already is an image ${to}. Choose another id, or remove it first.`);
    await original.request('sync', {});
    await forkImage(original.folder, new ImageFolder(project, to), (copyTo) => original.request('save', { copyTo }));
    const { vm, memoryLimitMb } = declarationOf(project, original.id);
    await declareImage(project.root, to, { forkOf: original.id, vm, memoryLimitMb });
    return { forkOf: original.id, ...(await startImage(call.image(to), call)) };
  },
  render: (result) => `${renderStarted(result)} It is a fork of ${result.forkOf}, and writes no file.`,
});
