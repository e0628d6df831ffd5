import { type Critique, offsetOfPosition } from '../../bridge/operations.ts';
import type { Finding } from '../../checks/finding.ts';
import type { Definition } from '../../code/definition.ts';
import type { Place } from '../../code/problem.ts';
import { type Reference, referenceKey, referenceName } from '../../code/target.ts';
import type { CodeBase } from '../../workspace/code-base.ts';

/** A critique of Pharo's, or a finding of the checks that need no VM. */
export interface Remark {
  /** Empty for a fault of a file as a whole. */
  subject: string;
  severity: Critique['severity'];
  rule: string;
  message: string;
  place?: Place & { column?: number };
}

export function remarkOfCritique(codeBase: CodeBase, { subject, severity, rule, title, position }: Critique): Remark {
  const definition = codeBase.checkout?.definition(referenceKey(subject));
  const offset = definition?.kind === 'method' && position ? offsetOfPosition(definition.source, position) : undefined;
  return { subject: referenceName(subject), severity, rule, message: title, place: placeIn(codeBase, subject, offset) };
}

export function remarkOfFinding(codeBase: CodeBase, subject: Definition, { offset, ...finding }: Finding): Remark {
  return { subject: referenceName(subject), ...finding, place: placeIn(codeBase, subject, offset) };
}

export function placeIn(codeBase: CodeBase, subject: Reference, offset: number | undefined): Remark['place'] {
  const place = codeBase.placeOf(subject);
  return place && subject.kind === 'method' && offset !== undefined
    ? codeBase.checkout?.positionIn(subject, offset)
    : place;
}

export function renderRemark({ subject, severity, message, place }: Remark): string {
  const where = place && `${place.file}:${place.line}:${place.column ?? 1}:`;
  return [where, `${severity === 'information' ? 'hint' : severity}:`, subject && `${subject}:`, message]
    .filter(Boolean)
    .join(' ');
}
