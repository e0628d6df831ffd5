import type { VNode } from 'preact';
import { Button } from '../../parts/button.tsx';
import { Fold } from '../../parts/fold.tsx';
import { Problem } from '../../parts/problem.tsx';
import { ask } from '../../state/server.ts';
import { useFacts } from '../../state/use-facts.ts';

const TONES = { proposed: 'warn', approved: 'accent', started: 'accent', done: 'good', rejected: '', failed: 'bad' };

/** The project's plan, whichever agent proposed it. `onGoOn` speaks in the open chat, where that can be done. */
export function PlanPanel({ onGoOn }: { onGoOn?(text: string): Promise<void> }): VNode | null {
  const { value: plan, error } = useFacts(() => ask('plan', {}), ['context']);
  if (!plan) return <Problem text={error} />;
  const { goal, steps, revision } = plan;
  const waiting = steps.filter(({ status }) => status === 'proposed').map(({ number }) => number);
  const done = steps.filter(({ status }) => status === 'done').length;
  const approve = (numbers: number[]): Promise<unknown> => ask('approveSteps', { steps: numbers, revision });
  const reject = async (number: number): Promise<void> => {
    const reason = prompt(`Why not step ${number}? The model is told.`);
    if (reason !== null) await ask('rejectSteps', { steps: [number], revision, reason: reason || undefined });
  };
  const summary = (
    <>
      <strong>Plan</strong>
      <span class="spacer clip">{goal}</span>
      <span class="figure">
        {done} of {steps.length} done
      </span>
    </>
  );
  return (
    <Fold key={revision} class="plan" summary={summary} startsOpen={done < steps.length}>
      {() => (
        <>
          {steps.map(({ number, text, status, note }) => (
            <div key={number} class="row step">
              <span class="figure">{number}</span>
              <span class="spacer">
                {text} {note && <span class="muted">({note})</span>}
              </span>
              <span class={`badge ${TONES[status]}`}>{status}</span>
              {(status === 'proposed' || status === 'rejected') && (
                <Button label={`Approve step ${number}`} run={() => approve([number])}>
                  Approve
                </Button>
              )}
              {status !== 'done' && status !== 'rejected' && (
                <Button label={`Reject step ${number}`} run={() => reject(number)}>
                  Reject
                </Button>
              )}
            </div>
          ))}
          <div class="row">
            {waiting.length > 1 && <Button run={() => approve(waiting)}>Approve all</Button>}
            {onGoOn && steps.some(({ status }) => status === 'approved') && (
              <Button tone="primary" run={() => onGoOn('Go on with the approved steps.')}>
                Do the approved steps
              </Button>
            )}
            <span class="spacer" />
            <Button tone="quiet" asks="Drop this plan?" run={() => ask('clearPlan', {})}>
              Drop the plan
            </Button>
          </div>
        </>
      )}
    </Fold>
  );
}
