import { join } from 'node:path';
import * as z from 'zod';
import { awaitOffers } from '../../extensions/listing.ts';
import { SCRIPT_ORIGIN } from '../../extensions/offer.ts';
import { declarationOf } from '../../images/declarations.ts';
import type { Status, Stopped } from '../../keeper/protocol.ts';
import { readRecord, removeRecord } from '../../keeper/record.ts';
import { statusOf, stopImage } from '../../lifecycle/lifecycle.ts';
import { mountOf } from '../../mount/location.ts';
import { setMountRoot } from '../../project/config.ts';
import { Refusal } from '../../support/errors.ts';
import { resolveGiven } from '../../support/paths.ts';
import { lines, listSome, megabytes } from '../../support/text.ts';
import type { Call } from '../../workspace/call.ts';
import type { Image } from '../../workspace/image.ts';
import { defineTool, imageArgument } from '../tool.ts';

const windowArgument = z.boolean().optional().describe('Open the IDE for a person as well');

export interface Started extends Status {
  image: string;
  wasRunning: boolean;
  recovered?: string;
  mount?: string;
  /** The tools, prompts and resources of the server that its script started. */
  forwarded?: string[];
}

export async function startImage(image: Image, call: Call, window = false): Promise<Started> {
  const current = await statusOf(image.folder);
  if (window && !current?.window) requireDisplay();
  const needsWindow = current && window && !current.window;
  if (needsWindow) requireSaved(await stop(image, call, true), image);
  const {
    state: _,
    pushed: __,
    mount,
    ...status
  } = await image.request('sync', { keepAlive: true }, { onDemand: false, window });
  const { script } = declarationOf(call.workspace.project, image.id);
  const { offers = [], faults = [] } = script ? await awaitOffers(image) : {};
  for (const fault of faults) call.notify(fault);
  return {
    image: image.id,
    forwarded: script ? offers.filter(({ origin }) => origin === SCRIPT_ORIGIN).map(({ key }) => key) : undefined,
    wasRunning: !needsWindow && current?.phase === 'running',
    ...status,
    mount: mount?.fault ? undefined : mount?.path,
  };
}

export function renderStarted(started: Started): string {
  const { image, wasRunning, pharo, vmPid, window, linked, recovered, mount, forwarded = [] } = started;
  const state = `${wasRunning ? 'was already running' : 'is running'}${window ? ' with a window' : ''}`;
  return lines(
    `Image ${image} ${state}: Pharo ${pharo}, process ${vmPid}${linked.length > 0 ? `, linked to ${listSome(linked.toSorted())}` : ''}.`,
    !wasRunning && recovered && `It ${recovered}.`,
    forwarded.length > 0 && `Its script serves ${listSome(forwarded)}.`,
    mount && `The source of its other packages appears in ${join(mount, 'tonel')}.`,
  );
}

async function stop(image: Image, call: Call, save: boolean): Promise<Stopped | undefined> {
  const stopped = await stopImage(image.folder, save, call.listener);
  image.forget();
  call.standing = [];
  return stopped;
}

/** Pharo would fail behind a debugger that nobody can see. */
function requireDisplay(): void {
  if (process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY) return;
  throw new Refusal(
    'There is no display to open a window on: neither DISPLAY nor WAYLAND_DISPLAY is set here. ' +
      'Run `pharo-agent image start --window` in a terminal of the desktop.',
  );
}

function requireSaved(stopped: Stopped | undefined, image: Image): void {
  if (stopped?.saveFault)
    throw new Refusal(`Image ${image.id} stopped, and was not started again. ${stopped.saveFault}`);
}

export const imageStart = defineTool({
  name: 'image_start',
  advertised: true,
  effect: 'changes',
  description:
    'Start an image and load the project into it. The first start downloads Pharo. It stays up between calls.',
  input: z.object({
    image: imageArgument,
    window: windowArgument,
    mountRoot: z
      .string()
      .optional()
      .describe('Where images are projected as files, from now on. Default: .pharo-agent/mounts'),
  }),
  bare: ['image'],
  example: 'dev --window',
  keywords: 'launch open run boot gui ide',
  async run({ image: id, window, mountRoot }, call) {
    const image = call.image(id);
    const { project, options } = call.workspace;
    if (mountRoot) await setMountRoot(project.root, resolveGiven(options.directory, mountRoot));
    const started = await startImage(image, call, window);
    if (mountRoot && started.mount !== mountOf(project.root, image.id))
      call.notify('The mount moves when the image is restarted.');
    return started;
  },
  render: renderStarted,
});

export const imageStop = defineTool({
  name: 'image_stop',
  advertised: true,
  effect: 'changes',
  description: 'Save an image and stop it.',
  input: z.object({
    image: imageArgument,
    save: z.boolean().default(true).describe('false drops live objects, but no code. Default: true'),
  }),
  bare: ['image'],
  example: 'dev --no-save',
  keywords: 'quit close shut down exit kill',
  async run({ image: id, save }, call) {
    const image = call.image(id);
    const crashed = readRecord(image.folder);
    const stopped = await stop(image, call, save);
    if (!stopped && crashed?.token === readRecord(image.folder)?.token) removeRecord(image.folder);
    return { image: image.id, wasRunning: stopped !== undefined, saved: false, ...stopped };
  },
  render({ image, wasRunning, saved, saveFault }) {
    if (!wasRunning) return `Image ${image} was not running.`;
    return lines(
      saved
        ? `Image ${image} was saved and stopped.`
        : `Image ${image} was stopped unsaved. Its code comes back at the next start.`,
      saveFault,
    );
  },
  outcome: ({ saveFault }) => (saveFault ? 'failed' : 'done'),
});

export const imageRestart = defineTool({
  name: 'image_restart',
  effect: 'changes',
  description: 'Save, stop and start an image. This also takes up changed settings and a newer pharo-agent.',
  input: z.object({
    image: imageArgument,
    save: z.boolean().default(true).describe('false drops live objects, but no code. Default: true'),
    window: windowArgument,
  }),
  bare: ['image'],
  example: 'dev',
  keywords: 'reboot upgrade relaunch stuck',
  async run({ image: id, save, window }, call) {
    const image = call.image(id);
    const hadWindow = (await statusOf(image.folder))?.window;
    if (window ?? hadWindow) requireDisplay();
    const stopped = await stop(image, call, save);
    if (stopped?.saveFault) call.notify(stopped.saveFault);
    return startImage(image, call, window ?? hadWindow);
  },
  render: renderStarted,
});

export const imageSave = defineTool({
  name: 'image_save',
  effect: 'changes',
  description: 'Save a running image, with its live objects. Code needs no saving: it is in the journal.',
  input: z.object({ image: imageArgument }),
  bare: ['image'],
  example: 'dev',
  keywords: 'snapshot persist keep objects',
  async run({ image: id }, call) {
    const image = call.image(id);
    if (!image.isUp) throw new Refusal(`Image ${image.id} is not running, so there is nothing to save.`);
    return { image: image.id, bytes: (await image.request('save', {})).bytes };
  },
  render: ({ image, bytes }) => `Image ${image} was saved (${megabytes(bytes)}).`,
});
