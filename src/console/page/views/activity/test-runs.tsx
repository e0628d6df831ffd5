import type { VNode } from 'preact';
import type { CallRecord } from '../../../../activity/log.ts';
import { Button } from '../../parts/button.tsx';
import { Empty } from '../../parts/empty.tsx';
import { TargetLink } from '../../parts/target-link.tsx';
import { Time } from '../../parts/time.tsx';
import { act } from '../../state/server.ts';
import { TestBadge } from './test-badge.tsx';

export function TestRuns({ runs }: { runs: CallRecord[] }): VNode {
  return (
    <>
      <p class="more">
        <Button run={() => act('test')}>Run the project's tests</Button>
      </p>
      {runs.length === 0 && <Empty title="No tests have run yet" />}
      {runs.map(
        ({ id, tests, tool, client, door, startedAt, arguments: args }) =>
          tests && (
            <article key={id} class="test-run">
              <div class="row">
                <TestBadge tests={tests} />
                <span class="gist clip">{args?.test ?? args?.targets ?? args?.only ?? 'the project'}</span>
                <span class="muted">
                  {tool} by {client ?? door}
                </span>
                <Time at={startedAt} />
              </div>
              {tests.faults.map(({ name, message }) => (
                <p key={name} class="fault">
                  <TargetLink target={name.split(' ')[0] ?? name} />
                  <span>{message}</span>
                </p>
              ))}
              {tests.faultCount > tests.faults.length && (
                <p class="fault muted">and {tests.faultCount - tests.faults.length} more</p>
              )}
            </article>
          ),
      )}
    </>
  );
}
