import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import * as z from 'zod';
import { declarationOf, defaultImageId, imageIds, isLinked } from '../../images/declarations.ts';
import { checkpointsOf, stopImage } from '../../images/lifecycle.ts';
import { usageOf } from '../../images/usage.ts';
import { RELEASE } from '../../installation.ts';
import { KeeperClient } from '../../keeper/client.ts';
import type { Status, Stopped } from '../../keeper/protocol.ts';
import { readRecord, removeRecord } from '../../keeper/record.ts';
import { versionName } from '../../launcher/pharo-version.ts';
import { mountOf } from '../../mount/location.ts';
import { setMountRoot } from '../../project/config.ts';
import { Refusal } from '../../support/errors.ts';
import { count, duration, lines, listSome, megabytes } from '../../support/text.ts';
import type { Call } from '../../workspace/call.ts';
import type { Image } from '../../workspace/image.ts';
import { defineTool, imageArgument } from '../tool.ts';

const windowArgument = z.boolean().optional().describe('Open the IDE for a person as well');

export interface Started extends Status {
  image: string;
  wasRunning: boolean;
  recovered?: string;
  mount?: string;
}

export async function startImage(image: Image, call: Call, window = false): Promise<Started> {
  const current = await statusOf(image);
  const needsWindow = current && window && !current.window;
  if (needsWindow) requireSaved(await stop(image, call, true), image);
  await image.connect({ onDemand: false, window });
  const { state: _, pushed: __, mount, ...status } = await image.request('sync', { keepAlive: true });
  return {
    image: image.id,
    wasRunning: !needsWindow && current?.phase === 'running',
    ...status,
    mount: mount?.fault ? undefined : mount?.path,
  };
}

export function renderStarted({ image, wasRunning, pharo, vmPid, window, linked, recovered, mount }: Started): string {
  const state = `${wasRunning ? 'was already running' : 'is running'}${window ? ' with a window' : ''}`;
  return lines(
    `Image ${image} ${state}: Pharo ${pharo}, process ${vmPid}${linked.length > 0 ? `, linked to ${listSome(linked.toSorted())}` : ''}.`,
    !wasRunning && recovered && `It ${recovered}.`,
    mount && `The source of its other packages appears in ${join(mount, 'tonel')}.`,
  );
}

async function statusOf({ folder }: Image): Promise<(Status & { release: string }) | undefined> {
  const client = await KeeperClient.connect(folder);
  const status = await client?.request('status', {}).catch(() => undefined);
  client?.close();
  return client && status && { ...status, release: client.record.release };
}

async function stop(image: Image, call: Call, save: boolean): Promise<Stopped | undefined> {
  const stopped = await stopImage(image.folder, save, call.listener);
  image.forget();
  call.standing = [];
  return stopped;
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
    if (mountRoot) await setMountRoot(project.root, resolve(options.directory, mountRoot));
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
    const hadWindow = (await statusOf(image))?.window;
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

export const imageList = defineTool({
  name: 'image_list',
  advertised: true,
  effect: 'reads',
  description: "List the project's images and which of them run.",
  input: z.object({ image: z.string().optional().describe('Only this image') }),
  bare: ['image'],
  example: '',
  keywords: 'status running processes memory uptime',
  async run({ image: only }, call) {
    const { project } = call.workspace;
    const defaultId = defaultImageId(project);
    const describe = async (id: string) => {
      const image = call.image(id);
      const declaration = declarationOf(project, id);
      const { state, path } = image.folder;
      const status = await statusOf(image);
      const usage = status?.vmPid ? await usageOf(status.vmPid) : undefined;
      const idle = image.isUp ? 'crashed' : state ? 'stopped' : 'not created';
      return {
        id,
        isDefault: id === defaultId,
        isLinked: isLinked(declaration),
        state: status?.phase === 'down' ? 'crashed' : (status?.phase ?? idle),
        pharo: status?.pharo ?? (state?.pharoVersion && versionName(state.pharoVersion)),
        source:
          state?.source ??
          declaration.template ??
          declaration.from ??
          declaration.url?.replace(/\/\/[^/]*@|\?.*/g, (part) => (part[0] === '/' ? '//' : '')) ??
          'the stable Pharo',
        build: state?.build ?? declaration.build,
        folder: state && path,
        checkpoints: checkpointsOf(image.folder).map(({ name }) => name),
        window: status?.window,
        pid: status?.vmPid,
        keeperPid: status?.keeperPid,
        memoryBytes: usage?.memoryBytes,
        uptimeMs: status?.vmPid ? Date.now() - status.startedAt : undefined,
        isUpgradePending: status && status.release !== RELEASE,
      };
    };
    return { images: await Promise.all((only ? [only] : imageIds(project)).map(describe)) };
  },
  render: ({ images }) =>
    lines(
      images.map((each) => {
        const facts = [
          each.state + (each.window ? ' with a window' : ''),
          each.pharo && `Pharo ${each.pharo}`,
          each.pid && `process ${each.pid}`,
          each.memoryBytes && megabytes(each.memoryBytes),
          each.uptimeMs && `up ${duration(each.uptimeMs)}`,
          !each.isLinked && 'not linked to the checkout',
          each.isUpgradePending && 'upgrade pending',
          each.checkpoints.length > 0 &&
            `${count(each.checkpoints.length, 'checkpoint')} (${listSome(each.checkpoints)})`,
        ];
        return `${each.id}${each.isDefault ? ' (default)' : ''}: ${facts.filter(Boolean).join(', ')}; from ${each.source}`;
      }),
    ),
});

export const imageLogs = defineTool({
  name: 'image_logs',
  effect: 'reads',
  description: "The last of what an image's VM printed, with the keeper's own notes.",
  input: z.object({
    image: imageArgument,
    lines: z.int().min(1).max(10_000).default(40).describe('How many lines. Default: 40'),
  }),
  bare: ['image'],
  example: 'dev --lines 100',
  keywords: 'output stdout stderr console crash why died',
  async run({ image: id, lines: wanted }, call) {
    const { folder } = call.image(id);
    const text = [`${folder.log}.1`, folder.log]
      .filter(existsSync)
      .map((path) => readFileSync(path, 'utf8'))
      .join('');
    const all = stripVTControlCharacters(text)
      .split(/\r\n?|\n/)
      .filter(Boolean);
    return { image: folder.id, file: folder.log, lines: all.slice(-wanted) };
  },
  render: ({ image, file, lines: rows }) =>
    rows.length > 0
      ? lines(
          `${file}:`,
          rows.map((row) => row.slice(0, 240)),
        )
      : `Image ${image} has printed nothing.`,
  whenCut: () => 'Ask for fewer lines, or read the file.',
});
