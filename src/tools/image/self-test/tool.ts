import * as z from 'zod';
import { declarationOf, defaultImageId, imageIds } from '../../../images/declarations.ts';
import { ImageFolder } from '../../../images/image-folder.ts';
import { VERSION } from '../../../installation.ts';
import { stopImage } from '../../../lifecycle/lifecycle.ts';
import type { ImageDeclaration } from '../../../project/config.ts';
import { Refusal } from '../../../support/errors.ts';
import { byName, count, duration, groupBy, indent, lines } from '../../../support/text.ts';
import { sourceOf } from '../../../verify/source.ts';
import { TRIAL_IMAGE, withTrial } from '../../../verify/trial.ts';
import { Call } from '../../../workspace/call.ts';
import type { Workspace } from '../../../workspace/workspace.ts';
import { defineTool } from '../../tool.ts';
import * as checks from './checks.ts';
import { TESTS_PACKAGE, ThrowawayProject } from './project.ts';

const FAULT_LINES = 12;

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
    const project = new ThrowawayProject();
    return withTrial(workspace.project, project, declaration, async (trial) => {
      const call = new Call(trial, { signal, onProgress });
      const findings = await examine(call, project).finally(() => stopImage(call.image(TRIAL_IMAGE).folder, false));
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
async function examine(call: Call, { gitFault }: ThrowawayProject): Promise<Findings> {
  const { pharo } = await call.image(TRIAL_IMAGE).request('sync', {});
  const parts: Part[] = [];
  const attempt = async (name: string, check: (call: Call) => Promise<string>): Promise<void> => {
    call.onProgress?.({ message: `Testing: ${name}` });
    try {
      parts.push({ name, works: true, detail: await check(call) });
    } catch (error) {
      if (!(error instanceof Refusal) || call.signal?.aborted) throw error;
      parts.push({ name, works: false, detail: error.message });
    }
  };
  await attempt('Files to image', checks.loadsFiles);
  // Each tag of the tests' package names a part of the product.
  const classes = (await call.workspace.checkout()).classesIn(TESTS_PACKAGE).filter(({ tag }) => tag !== '');
  for (const [tag, group] of [...groupBy(classes, ({ tag }) => tag)].sort(([a], [b]) => byName(a, b))) {
    const names = group.map(({ name }) => name);
    await attempt(tag, () => checks.passesTests(call, names));
  }
  await attempt('Profiler', checks.profiles);
  await attempt('Method finder', checks.findsSelector);
  await attempt('Image to files', checks.writesBack);
  await attempt('Iceberg', () => checks.commitsWithIceberg(call, gitFault));
  await attempt('Metacello', checks.loadsBaselines);
  await attempt('Saving', checks.reopens);
  return { pharo, parts };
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
