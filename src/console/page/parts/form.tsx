import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { complain } from '../state/toasts.ts';

interface Props {
  /** Gets the fields that are filled in, by name. */
  submit(fields: Record<string, string>, form: HTMLFormElement): unknown;
  class?: string;
  children: ComponentChildren;
}

export function Form({ submit, class: className, children }: Props): VNode {
  const [isBusy, setBusy] = useState(false);
  const onSubmit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    if (isBusy) return;
    const form = event.target as HTMLFormElement;
    const fields = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]);
    setBusy(true);
    await Promise.resolve()
      .then(() => submit(Object.fromEntries(fields.filter(([, value]) => value)), form))
      .catch(complain);
    setBusy(false);
  };
  return (
    <form class={className} aria-busy={isBusy} autocomplete="off" onSubmit={onSubmit}>
      {children}
    </form>
  );
}
