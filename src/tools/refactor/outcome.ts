import { type Change, keyOfChange, type Rename } from '../../code/change.ts';
import { keyOf } from '../../code/definition.ts';
import { commit, objectionsOf, refuseProvenFaults } from '../../editing/commit.ts';
import { EditRefused, type Plan } from '../../editing/plan.ts';
import type { Origin } from '../../journal/journal.ts';
import { lines, section } from '../../support/text.ts';
import type { Call } from '../../workspace/call.ts';
import { diffOf } from '../history/diff.ts';
import { type ChangeSummary, renderSummary, renderWritten, summarize } from '../history/summary.ts';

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
  const { codeBase, changes, checkoutPackages } = plan;
  const shown = withoutMoved(changes, renames);
  const outcome = { changes: summarize(shown), warnings };
  if (preview || changes.length === 0) return { ...outcome, diff: shown.map(diffOf) };
  refuseProvenFaults(plan, changes);
  const committed = await commit(
    codeBase,
    call.workspace.writer,
    { origin, changes, checkoutPackages, renames },
    false,
  );
  if (committed.entry === undefined)
    throw new EditRefused([{ message: 'Nothing was changed.' }, ...(await objectionsOf(plan, committed.problems))]);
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

/** The methods that only follow their class to another name or package would drown what really changes. */
function withoutMoved(changes: Change[], renames: Rename[]): Change[] {
  const oldNames = new Map(renames.flatMap((each) => (each.kind === 'class' ? [[each.to, each.from]] : [])));
  const renamed = new Set(oldNames.values());
  const byKey = new Map(changes.map((change) => [keyOfChange(change), change]));
  return changes.flatMap(({ before, after }): Change[] => {
    if (!after) return before?.kind === 'method' && renamed.has(before.className) ? [] : [{ before, after }];
    if (after.kind !== 'method') return [{ before, after }];
    const oldName = oldNames.get(after.className);
    const earlier = oldName ? (byKey.get(keyOf({ ...after, className: oldName }))?.before ?? null) : before;
    if (earlier?.kind !== 'method') return [{ before, after }];
    const isSame = earlier.source === after.source && earlier.protocol === after.protocol;
    return isSame ? [] : [{ before: { ...earlier, className: after.className }, after }];
  });
}

export function renderOutcome({ changes, diff, entry, files = [], warnings }: PlanOutcome): string {
  const summary = renderSummary(changes);
  if (changes.length === 0 && entry === undefined)
    return lines('Nothing to change: the code already reads so.', section('Warnings', warnings));
  if (entry === undefined)
    return lines(`Preview; nothing was changed. It would have ${summary}.`, section('Warnings', warnings), diff ?? []);
  return lines(`Done: ${summary}. ${renderWritten({ entry, files })}`, section('Warnings', warnings, 10));
}
