import type { VNode } from 'preact';
import type { Decision } from '../../../../chat/events.ts';
import type { Live } from '../../../server/open-chat.ts';
import { Button } from '../../parts/button.tsx';
import { Form } from '../../parts/form.tsx';
import { Source } from '../../smalltalk/source.tsx';
import { ask } from '../../state/server.ts';
import { TextDiff } from './text-diff.tsx';

/** It never takes the focus, so that a key meant for the next message approves nothing. */
export function ApprovalCard({ chat, approval }: { chat: string; approval: NonNullable<Live['approval']> }): VNode {
  const { id, tool, diff, details } = approval;
  const decide = async (decision: Decision): Promise<void> => {
    await ask('decide', { id: chat, approval: id, decision });
    document.querySelector<HTMLElement>('[data-main-field]')?.focus();
  };
  return (
    <section class="approval" aria-label="Approval" aria-keyshortcuts="a">
      <strong>
        Allow <code>{tool}</code> to {diff ? 'make this change' : 'run'}?
      </strong>
      {diff && <TextDiff text={diff} />}
      {details && (details.startsWith('code:') ? <Source text={details} /> : <pre class="muted">{details}</pre>)}
      <Form class="row wraps" submit={({ reason }) => decide({ verdict: 'refuse', reason })}>
        <Button tone="primary" run={() => decide({ verdict: 'once' })}>
          Allow once
        </Button>
        <Button run={() => decide({ verdict: 'always' })}>Always allow {tool}</Button>
        <input name="reason" aria-label="Reason to refuse" placeholder="Or tell the model why not" />
        <button type="submit">Refuse</button>
      </Form>
    </section>
  );
}
