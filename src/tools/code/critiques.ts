import { type Critique, offsetOfPosition } from '../../bridge/operations.ts';
import { checkClass } from '../../checks/check-class.ts';
import { checkMethod } from '../../checks/check-method.ts';
import type { CodeView } from '../../checks/code-view.ts';
import { checkFalseFriends } from '../../checks/false-friends.ts';
import type { Finding } from '../../checks/finding.ts';
import type { Definition } from '../../code/definition.ts';
import type { Place } from '../../code/problem.ts';
import { type Reference, referenceKey, referenceName } from '../../code/target.ts';
import { asLabel } from '../../editing/plan.ts';
import { byName } from '../../support/text.ts';
import type { CodeBase } from '../../workspace/code-base.ts';

export const SEVERITIES = ['error', 'warning', 'information'] as const;

/** A critique of Pharo's, or a finding of the checks that need no VM. */
export interface Remark {
  /** Empty for a fault of a file as a whole. */
  subject: string;
  severity: Critique['severity'];
  rule: string;
  message: string;
  place?: Place & { column?: number };
  /** For a method with no file: where in its source, in code points from 1. */
  position?: number;
}

export function remarkOfCritique(codeBase: CodeBase, { subject, severity, rule, title, position }: Critique): Remark {
  const definition = codeBase.checkout?.definition(referenceKey(subject));
  const offset = definition?.kind === 'method' && position ? offsetOfPosition(definition.source, position) : undefined;
  const remark = { subject: referenceName(subject), severity, rule, message: title };
  const place = placeIn(codeBase, subject, offset);
  return place ? { ...remark, place } : { ...remark, position: position ?? undefined };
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
  return [where, `${severity === 'information' ? 'hint' : severity}:`, subject && asLabel(subject), message]
    .filter(Boolean)
    .join(' ');
}

/** Pharo's rules cover a method better than ours, but for dead code and false friends. They say nothing of a faulty composition. */
export function findingsOf(view: CodeView, definition: Definition | null, isCritiqued: boolean): Finding[] {
  if (!definition || definition.kind === 'package') return [];
  if (definition.kind === 'class') return checkClass(view, definition);
  const findings = checkMethod(view, definition);
  if (!isCritiqued) return findings;
  return [...findings.filter(({ rule }) => rule === 'unreachable-code'), ...checkFalseFriends(view, definition)];
}

/** Errors first, then by place. Where several of Pharo's rules point at one `[name]`, the gravest speaks for all. */
export function tidy(remarks: Remark[]): Remark[] {
  const seen = new Set<string>();
  return remarks.toSorted(inReadingOrder).filter(({ subject, place, message }) => {
    const key = [subject, place?.file, place?.line, place?.column, /^\[\S+\] /.exec(message)?.[0] ?? message].join(' ');
    return !seen.has(key) && seen.add(key);
  });
}

function inReadingOrder(a: Remark, b: Remark): number {
  return (
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
    byName(a.place?.file ?? a.subject, b.place?.file ?? b.subject) ||
    (a.place?.line ?? 0) - (b.place?.line ?? 0) ||
    (a.place?.column ?? 0) - (b.place?.column ?? 0) ||
    byName(a.message, b.message)
  );
}
