import type { VNode } from 'preact';
import type { TestResult } from '../../../../activity/log.ts';
import { count } from '../../../../support/text.ts';

export function TestBadge({ tests: { total, passed, faultCount } }: { tests: TestResult }): VNode {
  if (faultCount > 0)
    return (
      <span class="badge bad">
        {faultCount} of {count(total, 'test')} failed
      </span>
    );
  return (
    <span class={`badge ${passed === total ? 'good' : 'warn'}`}>
      {passed < total && `${passed} of `}
      {count(total, 'test')} passed
    </span>
  );
}
