import type { Approval, Audience, Decision } from './events.ts';

/** What the user has allowed in one conversation. None of it is stored. */
export class Permissions {
  readonly allowsAll: boolean;
  readonly #always = new Set<string>();

  constructor(allowsAll: boolean) {
    this.allowsAll = allowsAll;
  }

  /** Asks where it has to, and answers what the model is told of a refusal. */
  async objectionTo(approval: Approval, { approve, signal }: Audience): Promise<string | undefined> {
    const { tool } = approval;
    if (this.allowsAll || this.#always.has(tool)) return undefined;
    if (!approve)
      return `${tool} did not run: it needs approval, and there is no terminal to ask in. The user can allow it with --yes.`;
    const decision = await unlessCancelled(() => approve(approval), signal);
    if (!decision) return `The user cancelled, so ${tool} did not run.`;
    if (decision.verdict === 'always') this.#always.add(tool);
    if (decision.verdict === 'always' || decision.verdict === 'once') return undefined;
    const reason = 'reason' in decision && decision.reason?.trim();
    return `The user refused, so ${tool} did not run. ${reason ? `Their reason: ${reason}` : 'Ask what they want instead.'}`;
  }
}

function unlessCancelled(ask: () => Promise<Decision>, signal?: AbortSignal): Promise<Decision | undefined> {
  return new Promise((resolve, reject) => {
    const cancel = (): void => resolve(undefined);
    if (signal?.aborted) return cancel();
    signal?.addEventListener('abort', cancel);
    ask()
      .then(resolve, reject)
      .finally(() => signal?.removeEventListener('abort', cancel));
  });
}
