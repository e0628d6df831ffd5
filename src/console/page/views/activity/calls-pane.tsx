import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { count } from '../../../../support/text.ts';
import { Button } from '../../parts/button.tsx';
import { Empty } from '../../parts/empty.tsx';
import { Problem } from '../../parts/problem.tsx';
import { linkTo, type Route } from '../../state/route.ts';
import { ask } from '../../state/server.ts';
import { useEvery, useFacts } from '../../state/use-facts.ts';
import { CallRow } from './call-row.tsx';
import { TestBadge } from './test-badge.tsx';
import { TestRuns } from './test-runs.tsx';
import { ToolTable } from './tool-table.tsx';

const PAGE = 100;
const TABS = { '': 'Calls', failures: 'Failures', tools: 'Tools', tests: 'Tests' };

export function CallsPane({ subject, params: { tool } }: Omit<Route, 'view'>): VNode {
  const [limit, setLimit] = useState(PAGE);
  const onlyFailures = subject === 'failures';
  const { value, error, reload } = useFacts(
    () => ask('calls', { tool, onlyFailures, limit }),
    ['calls'],
    [tool, onlyFailures, limit],
  );
  // A running call's time goes on, and its process may end without a word.
  useEvery(1000, () => value?.calls.some(({ outcome }) => outcome === 'running') && reload());
  const lastTests = value?.testRuns[0]?.tests;
  const isList = subject !== 'tools' && subject !== 'tests';
  return (
    <section class="pane calls" aria-label="Tool calls">
      <header>
        <nav class="tabs" aria-label="Activity">
          {Object.entries(TABS).map(([tab, title]) => (
            <a key={tab} href={linkTo('activity', tab)} aria-current={tab === subject}>
              {title}
            </a>
          ))}
        </nav>
        {tool && (
          <a class="badge" href={linkTo('activity', subject)} title="Show every tool">
            {tool} ×
          </a>
        )}
        <span class="spacer" />
        {lastTests && (
          <a href={linkTo('activity', 'tests')} title="The last test run">
            <TestBadge tests={lastTests} />
          </a>
        )}
      </header>
      <div class="scroll" data-list>
        <Problem text={error} />
        {value && subject === 'tools' && <ToolTable tools={value.tools} />}
        {value && subject === 'tests' && <TestRuns runs={value.testRuns} />}
        {isList && value?.calls.map((call) => <CallRow key={call.id} call={call} />)}
        {isList && value?.total === 0 && (
          <Empty title={onlyFailures ? 'No call has failed' : 'No tool calls yet'}>
            Calls show here as they happen, from every agent, chat and shell in this project.
          </Empty>
        )}
        {isList && value && value.total > limit && (
          <p class="more">
            <Button run={() => setLimit(limit + 4 * PAGE)}>Show more of {count(value.total, 'call')}</Button>
          </p>
        )}
      </div>
    </section>
  );
}
