import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../../../support/errors.ts';
import { Button } from '../../parts/button.tsx';
import { Problem } from '../../parts/problem.tsx';
import { useKept } from '../../state/kept.ts';
import { ask } from '../../state/server.ts';
import { useFacts } from '../../state/use-facts.ts';
import { draftKey } from './drafts.ts';
import { Suggestions } from './suggestions.tsx';

interface Props {
  id: string;
  isBusy: boolean;
  send(text: string): Promise<void>;
  /** The chat's settings. */
  children: ComponentChildren;
}

/** The draft is let go only when the server has stored it. */
export function Composer({ id, isBusy, send, children }: Props): VNode {
  const [draft, setDraft] = useKept(draftKey(id));
  const [isSending, setSending] = useState(false);
  const [error, setError] = useState<string>();
  const [chosen, setChosen] = useState(-1);
  const field = useRef<HTMLTextAreaElement>(null);
  const line = /^\/.{0,200}$/.test(draft) ? draft : '';
  const { value } = useFacts(async () => (line ? ask('complete', { line }) : undefined), [], [line]);
  const suggestions = (line && value?.suggestions.filter((each) => each.line !== line)) || [];
  useLayoutEffect(() => {
    // One who walks the list of chats by keyboard stays in it.
    if (!document.activeElement?.matches('[data-item]:focus-visible')) field.current?.focus();
  }, []);

  const type = (text: string): void => {
    setDraft(text);
    setChosen(-1);
    setError(undefined);
    field.current?.focus();
  };
  const submit = async (): Promise<void> => {
    const text = field.current?.value ?? '';
    if (isBusy || isSending || !text.trim()) return;
    setSending(true);
    await send(text).then(
      () => type(''),
      (fault: unknown) => setError(messageOf(fault)),
    );
    setSending(false);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, shiftKey, isComposing } = event;
    if (shiftKey || isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    const suggestion = suggestions[key === 'Tab' ? Math.max(chosen, 0) : chosen];
    if (step && suggestions.length > 0) setChosen(Math.min(Math.max(chosen + step, 0), suggestions.length - 1));
    else if (suggestion && (key === 'Tab' || key === 'Enter')) type(suggestion.line);
    else if (key === 'Enter') void submit();
    else return;
    event.preventDefault();
  };
  return (
    <div class="composer">
      <Problem text={error} />
      {suggestions.length > 0 && <Suggestions suggestions={suggestions} chosen={chosen} onPick={type} />}
      <div class="box">
        <textarea
          ref={field}
          aria-label="Message"
          placeholder="Enter sends, Shift+Enter starts a line, / lists commands"
          value={draft}
          readOnly={isSending}
          onInput={(event) => type(event.currentTarget.value)}
          onKeyDown={onKeyDown}
          data-main-field
        />
        <div class="row muted">
          {children}
          <code class="spacer clip">{line && value?.usage}</code>
          {isBusy ? (
            <Button key="stop" run={() => ask('cancel', { id })}>
              Stop
            </Button>
          ) : (
            <Button key="send" tone="primary" run={submit}>
              Send
            </Button>
          )}
        </div>
      </div>
    </div>
  );
}
