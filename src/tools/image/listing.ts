import { existsSync, readFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import * as z from 'zod';
import { lastOffers } from '../../extensions/offer.ts';
import { declarationOf, defaultImageId, imageIds, isLinked } from '../../images/declarations.ts';
import { RELEASE } from '../../installation.ts';
import { versionName } from '../../launcher/pharo-version.ts';
import { isWebUrl, redacted } from '../../launcher/transfer/urls.ts';
import { checkpointsOf } from '../../lifecycle/copies.ts';
import { statusOf } from '../../lifecycle/lifecycle.ts';
import { usageOf } from '../../lifecycle/usage.ts';
import { count, duration, lines, listSome, megabytes } from '../../support/text.ts';
import { defineTool, imageArgument } from '../tool.ts';

export const imageList = defineTool({
  name: 'image_list',
  advertised: true,
  effect: 'reads',
  description: "List the project's images and which of them run.",
  input: z.object({ image: z.string().optional().describe('Only this image') }),
  bare: ['image'],
  example: '',
  keywords: 'status running up alive started processes memory uptime',
  async run({ image: only }, call) {
    const { project } = call.workspace;
    const defaultId = defaultImageId(project);
    const describe = async (id: string) => {
      const image = call.image(id);
      const declaration = declarationOf(project, id);
      const { state, path } = image.folder;
      const status = await statusOf(image.folder);
      const usage = status?.vmPid ? await usageOf(status.vmPid) : undefined;
      if (status?.phase === 'running') for (const fault of lastOffers(image.folder).faults) call.notify(fault);
      const origin = declaration.from ?? declaration.url;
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
          (origin && isWebUrl(origin) ? redacted(origin) : origin) ??
          'the stable Pharo',
        script: declaration.script,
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
          each.script && `script ${each.script}`,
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
