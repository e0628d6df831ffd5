import type { Rename } from '../../code/change.ts';
import { keyOf } from '../../code/definition.ts';
import { type ChangeSummary, renderSummary, renderWritten, summarize } from '../../code/summary.ts';
import { commitPlan } from '../../editing/commit.ts';
import type { Plan } from '../../editing/plan.ts';
import { withoutMoved } from '../../editing/shown.ts';
import type { Origin } from '../../journal/journal.ts';
import { lines, section } from '../../support/text.ts';
import type { Call } from '../../workspace/call.ts';
import { diffOf } from '../history/diff.ts';

/** What became of a plan that a refactoring, or anything like one, worked out. */
export interface PlanOutcome {
  changes: ChangeSummary[];
  /** For a preview. */
  diff?: string[];
  entry?: number;
  files?: string[];
  warnings: string[];
}

export interface Carrying {
  preview?: boolean;
  warnings?: string[];
  renames?: Rename[];
  origin?: Origin;
}

/** Shows a plan as a diff, or commits it as one change set. */
export async function carryOut(
  plan: Plan,
  call: Call,
  { preview, warnings = [], renames = [], origin = 'refactor' }: Carrying,
): Promise<PlanOutcome> {
  const { changes } = plan;
  const shown = withoutMoved(changes, renames);
  const outcome = { changes: summarize(shown), warnings };
  if (preview || changes.length === 0) return { ...outcome, diff: shown.map(diffOf) };
  const committed = await commitPlan(plan, call, { origin, renames, preface: 'Nothing was changed.' });
  const undeclared = committed.warnings.map(
    ({ definition, undeclared: name, message }) =>
      `${keyOf(definition)}: ${name ? `${name} is not declared` : message}`,
  );
  return {
    ...outcome,
    entry: committed.entry,
    files: committed.files,
    warnings: [...warnings, ...undeclared, ...committed.faults],
  };
}

export function renderOutcome({ changes, diff, entry, files = [], warnings }: PlanOutcome): string {
  const summary = renderSummary(changes);
  if (changes.length === 0 && entry === undefined)
    return lines('Nothing to change: the code already reads so.', section('Warnings', warnings));
  if (entry === undefined)
    return lines(`Preview; nothing was changed. It would have ${summary}.`, section('Warnings', warnings), diff ?? []);
  return lines(`Done: ${summary}. ${renderWritten({ entry, files })}`, section('Warnings', warnings, 10));
}
