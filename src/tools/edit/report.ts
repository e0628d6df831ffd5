import { type ChangeSummary, renderSummary, renderWritten } from '../../code/summary.ts';
import type { StillUsed, Unimplemented } from '../../editing/aftermath.ts';
import { type Objection, renderObjection } from '../../editing/plan.ts';
import { count, lines, listSome, section } from '../../support/text.ts';
import type { Remark } from '../code/critiques.ts';
import { renderTests, type TestReport } from '../run/test-report.ts';
import { renderNewRemarks } from './new-remarks.ts';

export interface EditReport {
  /** Where there are any, nothing was changed. */
  objections?: Objection[];
  changes: ChangeSummary[];
  entry?: number;
  files?: string[];
  isLive?: boolean;
  remarks?: Remark[];
  unimplemented?: Unimplemented[];
  stillUsed?: StillUsed[];
  unchecked?: string[];
  /** Things to know about where the changes went, and what went wrong after they were made. */
  caveats?: string[];
  tests?: TestReport;
  testsNotRun?: string;
}

export function renderEdit(result: EditReport): string {
  const {
    objections,
    changes,
    entry,
    files = [],
    isLive,
    remarks,
    unimplemented = [],
    stillUsed = [],
    unchecked = [],
    tests,
    testsNotRun,
  } = result;
  if (objections) return lines('Refused; nothing was changed.', objections.map(renderObjection));
  const summary = renderSummary(changes);
  const isClean = remarks?.length === 0 && unimplemented.length === 0;
  return lines(
    entry === undefined
      ? 'Nothing changed: the code already reads so.'
      : `${summary[0]?.toUpperCase()}${summary.slice(1)}. ${renderWritten({ entry, files })}`,
    result.caveats ?? [],
    section('Sent, but implemented nowhere', unimplemented.map(renderUnimplemented), 20),
    stillUsed.map(renderStillUsed),
    section(isLive ? 'New critiques' : 'New warnings', renderNewRemarks(remarks ?? []), 15),
    isLive && isClean && 'No new critiques.',
    isLive === false && 'No image is running, so only the checkout changed.',
    unchecked.length > 0 && `Not checked: ${listSome(unchecked, 12)}.`,
    tests && renderTests(tests),
    testsNotRun && `The tests were not run. ${testsNotRun}`,
  );
}

function renderUnimplemented({ selector, sender, suggestions }: Unimplemented): string {
  return `#${selector} in ${sender}${suggestions.length > 0 ? `. Did you mean ${suggestions.join(', ')}?` : ''}`;
}

function renderStillUsed({ removed, total, users, otherImplementors }: StillUsed): string {
  const rows = users.map(({ method, file, lines: [first] }) => (file ? `${method}  ${file}:${first?.line}` : method));
  const doubt = otherImplementors ? ' (they may mean another implementor)' : '';
  return section(
    `${count(total, 'method')} still ${total === 1 ? 'uses' : 'use'} ${removed}${doubt}`.replace(/:$/, ''),
    rows,
  );
}
