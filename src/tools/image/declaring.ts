import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import * as z from 'zod';
import { defaultImageId, IMPLICIT_ID, imageIds } from '../../images/declarations.ts';
import { ImageFolder } from '../../images/image-folder.ts';
import { findVm } from '../../launcher/vm-location.ts';
import { discardImage } from '../../lifecycle/lifecycle.ts';
import { declareImage, forgetImage, type ImageDeclaration, readConfig, setDefaultImage } from '../../project/config.ts';
import { checkImageId } from '../../project/image-id.ts';
import { projectsDirectory } from '../../project/project.ts';
import { Refusal, UsageError } from '../../support/errors.ts';
import { isInside, pathFrom } from '../../support/paths.ts';
import { count, lines, listSome, megabytes, section } from '../../support/text.ts';
import type { Call } from '../../workspace/call.ts';
import { defineTool } from '../tool.ts';

const idArgument = z.string().describe('Image id');
const forceArgument = z
  .boolean()
  .default(false)
  .describe('Also discard code that exists nowhere else, and close a window');

export const imageTemplates = defineTool({
  name: 'image_templates',
  effect: 'reads',
  description:
    "List the templates that an image can be made from: Pharo's official list, the user's own, and an installed Pharo Launcher's.",
  input: z.object({ category: z.string().optional().describe('One category in full, by its name or a part of it') }),
  example: '--category official',
  keywords: 'available versions distributions moose download catalog which pharo',
  async run({ category }, { signal, onProgress }) {
    const { listTemplates } = await import('../../launcher/templates.ts');
    return listTemplates({ category, signal, onProgress });
  },
  render: ({ categories, notes }, { category }) =>
    lines(
      categories.map(({ name, templates, expanded }) =>
        expanded
          ? section(
              name,
              templates.map((each) => each.name),
              category ? Infinity : 8,
            ) || `${name}: empty`
          : `${name}: ask for this category to list it`,
      ),
      notes,
    ),
});

export const imageAdd = defineTool({
  name: 'image_add',
  effect: 'changes',
  description:
    "Declare an image in the project's config. It is created at its first start. With no source it is the stable Pharo.",
  input: z.object({
    image: z.string().describe('A new id: letters, digits, - and _'),
    template: z.string().optional().describe('A name from image_templates or a part of one, or 13, stable or dev'),
    category: z.string().optional().describe("The template's category, where its name is not enough"),
    from: z.string().optional().describe('An .image file, a .zip or a URL. It is copied, never run in place'),
    scratch: z.boolean().optional().describe('Not linked to the checkout: it loads nothing and writes no file'),
    groups: z.array(z.string()).optional().describe("The baseline's groups to load. Default: its default"),
    vm: z.string().optional().describe('A VM executable of its own'),
    script: z
      .string()
      .optional()
      .describe(
        'A Smalltalk file in the project that starts an MCP server in the image, whose tools are then served too',
      ),
  }),
  bare: ['image'],
  example: 'dev --template 13',
  keywords: 'create new declare another version sandbox throwaway own existing local file',
  async run({ image: id, template, category, from, scratch, groups, vm, script }, call) {
    const { project, options } = call.workspace;
    if (from && template) throw new UsageError('Give from or template, not both.');
    if (category && !template) throw new UsageError('category narrows a template. Give template too.');
    checkImageId(id, imageIds(project));
    if (new ImageFolder(project, id).state)
      throw new Refusal(`There already is an image ${id}. Choose another id, or remove it first.`);
    const local = (path: string): string => resolve(options.directory, path);
    const scriptPath = script === undefined ? undefined : pathInProject(project.root, local(script));
    const source = from
      ? { from: /^[a-z]{2,}:\/\//i.test(from) ? from : local(from) }
      : await templateSource(call, template, category);
    const declaration: ImageDeclaration = {
      ...source,
      scratch: scratch || undefined,
      groups,
      vm: vm && local(vm),
      script: scriptPath,
    };
    const { inspectSource } = await import('../../launcher/image-folder.ts');
    for (const note of (await inspectSource(declaration)).notes) call.notify(note);
    if (vm) findVm(declaration);
    await declareImage(project.root, id, declaration);
    return { image: id, template: source.template, isDefault: defaultImageId(project) === id };
  },
  render: ({ image, template, isDefault }) =>
    `Declared image ${image}${template ? ` from ${template}` : ''}${isDefault ? ', the default one' : ''}. It is created at its first start.`,
});

/** The config is shared between machines, so it holds the path from the project's root, with slashes. */
function pathInProject(root: string, file: string): string {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new Refusal(`There is no file ${file}. Write the script first.`);
  const path = join(realpathSync.native(dirname(file)), basename(file));
  if (!isInside(root, path))
    throw new Refusal(`${file} is outside the project. Move the script into ${root}, so that it is versioned with it.`);
  return pathFrom(root, path);
}

/** The URL is recorded, because a template's name moves on to newer releases. */
async function templateSource(call: Call, template: string | undefined, category?: string): Promise<ImageDeclaration> {
  if (!template) return { template: 'stable' };
  const { resolveTemplate } = await import('../../launcher/templates.ts');
  const found = await resolveTemplate(template, { category, signal: call.signal, onProgress: call.onProgress });
  for (const note of found.notes) call.notify(note);
  return found.url ? { template: found.name, category: found.category, url: found.url } : { from: found.path };
}

export const imageUse = defineTool({
  name: 'image_use',
  effect: 'changes',
  description: 'Make an image the default: the one that tools use where none is named.',
  input: z.object({ image: idArgument }),
  bare: ['image'],
  example: 'dev',
  keywords: 'switch select default current',
  async run({ image }, call) {
    const { root } = call.workspace.project;
    const { id } = call.image(image);
    if (!readConfig(root).images[id]) await declareImage(root, id, id === IMPLICIT_ID ? { template: 'stable' } : {});
    await setDefaultImage(root, id);
    return { image: id };
  },
  render: ({ image }) => `Image ${image} is now the default.`,
});

async function discard(id: string, force: boolean, call: Call): Promise<{ image: string; discarded: string[] }> {
  const image = call.image(id);
  const discarded = await discardImage(image.folder, call.workspace.writer, force);
  image.forget();
  return { image: id, discarded };
}

function renderDiscarded(discarded: string[]): string {
  return discarded.length > 0 ? ` Discarded with it: ${listSome(discarded)}.` : '';
}

export const imageReset = defineTool({
  name: 'image_reset',
  effect: 'discards',
  description:
    "Throw away an image's state and checkpoints, and keep its declaration. The next start makes it afresh. No file of the project changes.",
  input: z.object({ image: idArgument, force: forceArgument }),
  bare: ['image'],
  example: 'dev',
  keywords: 'fresh clean start over recreate wipe',
  async run({ image, force }, call) {
    const { forkOf } = readConfig(call.workspace.project.root).images[image] ?? {};
    if (forkOf)
      throw new Refusal(
        `Image ${image} is a fork, and has nothing to be made from. Remove it, and fork ${forkOf} again.`,
      );
    return discard(image, force, call);
  },
  render: ({ image, discarded }) =>
    `Image ${image} was reset, and is made afresh at its next start.${renderDiscarded(discarded)}`,
});

export const imageRemove = defineTool({
  name: 'image_remove',
  effect: 'discards',
  description: "Stop an image, and delete it with its declaration. None of the project's code changes.",
  input: z.object({ image: idArgument, force: forceArgument }),
  bare: ['image'],
  example: 'experiment',
  keywords: 'delete drop get rid',
  async run({ image, force }, call) {
    const { root } = call.workspace.project;
    const result = await discard(image, force, call);
    if (readConfig(root).images[image]) await forgetImage(root, image);
    return result;
  },
  render: ({ image, discarded }) => `Image ${image} was removed.${renderDiscarded(discarded)}`,
});

export const imagePrune = defineTool({
  name: 'image_prune',
  effect: 'discards',
  description:
    'Delete downloaded image zips, and the VMs that no image of any project needs. Created images are not touched.',
  input: z.object({ preview: z.boolean().default(false).describe('Only list what would go') }),
  example: '--preview',
  keywords: 'disk space cache clean downloads free',
  async run({ preview }) {
    const { pruneDownloads } = await import('../../launcher/vm.ts');
    return pruneDownloads({ keepVms: await vmsInUse(), dryRun: preview });
  },
  render: ({ removed, kept, bytes }, { preview }) =>
    lines(
      `${preview ? 'Would remove' : 'Removed'} ${count(removed.length, 'download')}, ${megabytes(bytes)}.`,
      removed.map(({ kind, name }) => `  ${kind} ${name}`),
      kept.length > 0 && `Kept, because in use: ${listSome(kept.map(({ name }) => name))}.`,
    ),
});

async function vmsInUse(): Promise<string[]> {
  const { vmFolder, vmVersionsFor } = await import('../../launcher/vm-location.ts');
  const names = existsSync(projectsDirectory()) ? readdirSync(projectsDirectory()) : [];
  const projects = names.map((name) => ({ root: '', stateDirectory: join(projectsDirectory(), name) }));
  const states = projects.flatMap((project) =>
    ImageFolder.idsIn(project).map((id) => new ImageFolder(project, id).state),
  );
  return states.flatMap((state) => vmVersionsFor(state?.pharoVersion)).map((version) => vmFolder(version));
}
