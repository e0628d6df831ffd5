import { cpSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { declarationOf, defaultImageId, imageIds } from '../../images/declarations.ts';
import { ImageFolder } from '../../images/image-folder.ts';
import { installedPath, VERSION } from '../../installation.ts';
import { stopImage } from '../../lifecycle/lifecycle.ts';
import type { ImageDeclaration } from '../../project/config.ts';
import { Refusal } from '../../support/errors.ts';
import { byName, count, duration, groupBy, indent, lines } from '../../support/text.ts';
import { isInStep, standingNotices } from '../../sync/notices.ts';
import type { SyncState } from '../../sync/synchronizer.ts';
import { sourceOf } from '../../verify/source.ts';
import { type Material, TRIAL_IMAGE, withTrial } from '../../verify/trial.ts';
import { Call } from '../../workspace/call.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { runTests } from '../run/test.ts';
import { isGreen, renderTests } from '../run/test-report.ts';
import { defineTool } from '../tool.ts';

const PACKAGE = 'PharoAgent-Bridge-Tests';
const FAULT_LINES = 12;

const BRIDGE_TESTS: Material = {
  name: 'self-test',
  settings: {},
  copyTo: (root) => cpSync(installedPath(`bridge/${PACKAGE}`), join(root, 'src', PACKAGE), { recursive: true }),
};

interface Part {
  name: string;
  works: boolean;
  detail: string;
}

interface Findings {
  pharo?: string;
  parts: Part[];
}

export const selfTest = defineTool({
  name: 'self_test',
  effect: 'runs',
  description:
    "Find what of pharo-agent works on a Pharo: run the bridge's own tests in a throwaway copy of an image. Also `doctor --self-test`.",
  input: z.object({
    pharo: z
      .string()
      .optional()
      .describe(
        "An image's id, a version or template (13, dev), an .image or .zip file, or a URL. Default: the default image",
      ),
  }),
  bare: ['pharo'],
  example: '14',
  keywords: 'doctor supported compatible version new release which tools work bridge',
  async run({ pharo }, { workspace, signal, onProgress }) {
    const started = performance.now();
    const declaration = copyOf(pharo ?? defaultImageId(workspace.project), workspace);
    return withTrial(workspace.project, BRIDGE_TESTS, declaration, async (trial) => {
      const call = new Call(trial, { signal, onProgress });
      const findings = await examine(call).finally(() => stopImage(call.image(TRIAL_IMAGE).folder, false));
      call.standing = [];
      return { ...findings, notes: call.notices, milliseconds: Math.round(performance.now() - started) };
    });
  },
  render({ pharo, parts, notes, milliseconds }) {
    const broken = parts.filter(({ works }) => !works).length;
    const verdict = broken === 0 ? 'Everything works' : `${broken} of ${count(parts.length, 'part')} failed`;
    return lines(
      `${verdict} on Pharo ${pharo} (pharo-agent ${VERSION}, ${process.platform} ${process.arch}, ${duration(milliseconds)}).`,
      parts.map(renderPart),
      notes,
    );
  },
  outcome: ({ parts }) => (parts.every(({ works }) => works) ? 'done' : 'failed'),
  whenCut: () => 'The JSON form has every failure.',
});

/** An image that has been made is tried as it was last saved, with whatever was loaded into it. */
function copyOf(asked: string, workspace: Workspace): ImageDeclaration {
  const { project } = workspace;
  const folder = imageIds(project).includes(asked) ? new ImageFolder(project, asked) : undefined;
  return folder?.state ? { from: folder.image, vm: declarationOf(project, asked).vm } : sourceOf(asked, workspace);
}

/** An image that does not start is refused, with the reason. After that, one part's failure stops no other. */
async function examine(call: Call): Promise<Findings> {
  const { pharo, state } = await call.image(TRIAL_IMAGE).request('sync', {});
  const parts: Part[] = [];
  const attempt = async (name: string, work: () => Promise<string>): Promise<void> => {
    call.onProgress?.({ message: `Testing: ${name}` });
    try {
      parts.push({ name, works: true, detail: await work() });
    } catch (error) {
      if (!(error instanceof Refusal) || call.signal?.aborted) throw error;
      parts.push({ name, works: false, detail: error.message });
    }
  };
  await attempt('Files to image', async () => loadedWell(state as SyncState));
  // Each tag of the tests' package names a part of the product.
  const classes = (await call.workspace.checkout()).classesIn(PACKAGE).filter(({ tag }) => tag !== '');
  for (const [tag, group] of [...groupBy(classes, ({ tag }) => tag)].sort(([a], [b]) => byName(a, b)))
    await attempt(tag, () =>
      passTests(
        call,
        group.map(({ name }) => name),
      ),
    );
  await attempt('Image to files', () => writesBack(call));
  await attempt('Saving', () => reopens(call));
  return { pharo, parts };
}

function loadedWell(state: SyncState): string {
  if (!isInStep(state)) throw new Refusal(lines(standingNotices(state, 10)));
  return 'a Tonel package was loaded';
}

async function passTests(call: Call, classNames: string[]): Promise<string> {
  const codeBase = await call.codeBase(TRIAL_IMAGE);
  if (!codeBase.live) throw new Refusal('This image cannot read or change code for pharo-agent.');
  const report = await runTests(codeBase, classNames);
  // Its stacks go with the image.
  for (const { failure } of report.outcomes) delete failure?.handle;
  if (!isGreen(report)) throw new Refusal(renderTests(report));
  return `${report.passed} of ${count(report.total, 'test')} passed`;
}

async function writesBack(call: Call): Promise<string> {
  await printed("PhASpecimen compile: 'madeInImage ^ 1' classified: 'samples'", call);
  if (!(await call.workspace.checkout()).definition('PhASpecimen>>madeInImage'))
    throw new Refusal('A method that was compiled in the image did not reach its file.');
  return 'a compiled method reached its file';
}

async function reopens(call: Call): Promise<string> {
  const image = call.image(TRIAL_IMAGE);
  await printed('kept := 6 * 7', call);
  const stopped = await stopImage(image.folder, true);
  image.forget();
  if (!stopped?.saved) throw new Refusal(stopped?.saveFault ?? 'The image had ended before it was saved.');
  if ((await printed('kept', call)) !== '42') throw new Refusal('A variable did not outlast the save.');
  return 'the image opened again with its objects';
}

async function printed(code: string, call: Call): Promise<unknown> {
  const result = await call.image(TRIAL_IMAGE).ask('evaluate', { code, limit: 100 });
  return 'value' in result ? result.value : undefined;
}

function renderPart({ name, works, detail }: Part): string {
  const [first, ...rest] = detail.split('\n');
  const more =
    rest.length > FAULT_LINES && `… and ${count(rest.length - FAULT_LINES, 'more line')}, which the JSON form has`;
  return lines(
    `${works ? 'ok   ' : 'FAULT'} ${name}: ${first}`,
    indent(lines(rest.slice(0, FAULT_LINES), more), '      '),
  );
}
