import { type Change, subjectOf } from '../../code/change.ts';
import { methodName, packageOf } from '../../code/definition.ts';
import type { Target } from '../../code/target.ts';

/** Whether a change is to a target, or to something in it. The target need not exist any more. */
export function concerns(change: Change, target: Target): boolean {
  const subject = subjectOf(change);
  if (target.kind === 'method') return subject.kind === 'method' && methodName(subject) === methodName(target);
  return (
    packageOf(subject) === target.name || (subject.kind === 'method' ? subject.className : subject.name) === target.name
  );
}
