import * as z from 'zod';
import { declarationOf, defaultImageId } from '../../images/declarations.ts';
import { stopImage } from '../../lifecycle/lifecycle.ts';
import type { ImageDeclaration } from '../../project/config.ts';
import { Refusal } from '../../support/errors.ts';
import { count, duration, indent, lines, section } from '../../support/text.ts';
import { isInStep, standingNotices } from '../../sync/notices.ts';
import type { SyncState } from '../../sync/synchronizer.ts';
import { sourceOf } from '../../verify/source.ts';
import { checkoutOf, TRIAL_IMAGE, withTrial } from '../../verify/trial.ts';
import { Call } from '../../workspace/call.ts';
import { check } from '../code/check.ts';
import { type Remark, renderRemark } from '../code/critiques.ts';
import { runTests } from '../run/test.ts';
import { isGreen, renderTests, type TestReport } from '../run/test-report.ts';
import { defineTool } from '../tool.ts';

interface Row {
  asked: string;
  pharo?: string;
  isFine: boolean;
  /** Why it did not start, or what did not load. */
  faults: string[];
  /** What was said on the way, such as a warning of the loader's. */
  notes: string[];
  tests?: TestReport;
  remarks?: Remark[];
  milliseconds: number;
}

export const verify = defineTool({
  name: 'verify',
  effect: 'runs',
  description:
    'Load the checkout into a fresh image for each Pharo asked for, and run its tests and checks there. It catches code that works only because of what a long-used image holds, and can serve as CI.',
  input: z.object({
    pharo: z
      .array(z.string())
      .optional()
      .describe(
        "Each a version or template (13, dev), an .image or .zip file, a URL, or an image's id. Default: the default image's source",
      ),
    groups: z.array(z.string()).optional().describe("The baseline's groups. Default: the default image's"),
  }),
  bare: ['pharo'],
  example: '12 13',
  keywords:
    'clean room continuous integration compatibility matrix other versions from scratch before release portable',
  async run({ pharo, groups }, call) {
    const { project } = call.workspace;
    const rows: Row[] = [];
    const usual = defaultImageId(project);
    for (const asked of pharo?.length ? pharo : [usual]) {
      call.signal?.throwIfAborted();
      const declaration = {
        ...sourceOf(asked, call.workspace),
        groups: groups ?? declarationOf(project, usual).groups,
      };
      rows.push(await tryOn(asked, declaration, call));
    }
    return { rows };
  },
  render: ({ rows }) => lines(renderTable(rows), rows.map(renderDetails)),
  outcome: ({ rows }) => (rows.every(({ isFine }) => isFine) ? 'done' : 'failed'),
  whenCut: () => 'Verify one Pharo at a time for the rest.',
});

function tryOn(asked: string, declaration: ImageDeclaration, { workspace, signal, onProgress }: Call): Promise<Row> {
  const started = performance.now();
  return withTrial(workspace.project, checkoutOf(workspace.project), declaration, async (trial) => {
    const call = new Call(trial, {
      signal,
      onProgress: (progress) => onProgress?.({ ...progress, message: `${asked}: ${progress.message}` }),
    });
    const image = call.image(TRIAL_IMAGE);
    const row: Row = { asked, isFine: false, faults: [], notes: [], milliseconds: 0 };
    try {
      const { pharo, state } = await image.request('sync', {});
      Object.assign(row, {
        pharo,
        faults: isInStep(state as SyncState) ? [] : standingNotices(state as SyncState, 10),
      });
      row.tests = await runTests(await call.codeBase(TRIAL_IMAGE), []);
      row.remarks = ((await check.run({ image: TRIAL_IMAGE }, call)) as { remarks: Remark[] }).remarks;
      row.isFine = row.faults.length === 0 && isGreen(row.tests) && errorsIn(row).length === 0;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      row.faults.push(error.message);
    } finally {
      await stopImage(image.folder, false);
    }
    call.standing = [];
    return { ...row, notes: call.notices, milliseconds: Math.round(performance.now() - started) };
  });
}

function errorsIn({ remarks = [] }: Row): Remark[] {
  return remarks.filter(({ severity }) => severity === 'error');
}

function renderTable(rows: Row[]): string {
  const table = [
    ['Asked for', 'Pharo', 'Load', 'Tests', 'Checks', 'Time', 'Result'],
    ...rows.map((row) => [
      row.asked,
      row.pharo ?? '-',
      row.faults.length === 0 ? 'ok' : 'failed',
      row.tests ? `${row.tests.passed} of ${row.tests.total} passed` : '-',
      row.remarks ? `${count(errorsIn(row).length, 'error')}, ${row.remarks.length - errorsIn(row).length} other` : '-',
      duration(row.milliseconds),
      row.isFine ? 'PASS' : 'FAIL',
    ]),
  ];
  const widthOf = (column: number): number => Math.max(...table.map((cells) => cells[column]?.length ?? 0));
  return lines(
    table.map((cells) =>
      cells
        .map((cell, column) => cell.padEnd(widthOf(column)))
        .join('  ')
        .trimEnd(),
    ),
  );
}

function renderDetails(row: Row): string {
  const { asked, faults, notes, tests } = row;
  const details = lines(
    faults,
    notes,
    tests && !isGreen(tests) && renderTests(tests),
    section('Check errors', errorsIn(row).map(renderRemark), 10),
  );
  return details && `\n${asked}:\n${indent(details)}`;
}
