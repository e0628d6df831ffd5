import type { VNode } from 'preact';
import { Empty } from '../../parts/empty.tsx';
import { Problem } from '../../parts/problem.tsx';
import { look } from '../../state/server.ts';
import { useEvery, useFacts } from '../../state/use-facts.ts';
import { JobRow } from './job-row.tsx';

export function JobsPane(): VNode {
  const { value, error, reload } = useFacts(() => look('job'), ['jobs']);
  // A job whose process has gone writes nothing more.
  useEvery(5000, reload);
  return (
    <section class="pane" aria-label="Jobs">
      <header>
        <h2>Jobs</h2>
      </header>
      <div class="scroll" data-list>
        <Problem text={error} />
        {value?.jobs.length === 0 && (
          <Empty title="No jobs">A call that takes long, such as a first start, shows its progress here.</Empty>
        )}
        {value?.jobs.map((job) => (
          <JobRow key={job.id} job={job} />
        ))}
      </div>
    </section>
  );
}
