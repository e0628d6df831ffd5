import type { Bridge } from '../bridge/connection.ts';
import { explain, renderFailure } from '../bridge/failure.ts';
import type { Failure } from '../bridge/operations.ts';
import type { RawOffers } from './offer.ts';

const DEFINITION_TIMEOUT_MS = 2000;

/** Asks an image for what its pragmas and servers define. A definition that does not end is left out, and named. */
export class Survey {
  /** Of the last listing that ended. */
  lastDurationMs = 0;
  /** By step: why it is skipped. A step's name changes with its method's source. */
  readonly #skipped = new Map<string, { why: string; isFatal: boolean }>();
  #hasChanged = false;

  noteChange(): void {
    this.#hasChanged = true;
  }

  /** The fault may have been in a method that has changed since. What took the VM down is not risked again. */
  forgive(): void {
    if (!this.#hasChanged) return;
    this.#hasChanged = false;
    for (const [step, { isFatal }] of this.#skipped) if (!isFatal) this.#skipped.delete(step);
  }

  /** Undefined where the image gives no answer just now. */
  async take(bridge: Bridge, own: string[]): Promise<RawOffers | undefined> {
    const started = performance.now();
    const skip = [...this.#skipped.keys()];
    const { result, failure } = await bridge.request('offers', { skip }, { timeoutMs: DEFINITION_TIMEOUT_MS, own });
    if (result) {
      this.lastDurationMs = performance.now() - started;
      const faults = result.faults.map((fault) => {
        const why = 'failure' in fault ? describeFailure(fault.failure) : this.#skipped.get(fault.skipped)?.why;
        return `A definition in ${fault.origin} is left out. ${why ?? 'It did not end.'}`;
      });
      return { offers: result.offers, faults };
    }
    if (
      !failure.step ||
      skip.includes(failure.step) ||
      failure.isKilled ||
      ['busy', 'cancelled'].includes(failure.kind)
    )
      return undefined;
    const isFatal = failure.kind === 'died' || failure.kind === 'hung';
    const why =
      failure.kind === 'timeout'
        ? `It did not end within ${DEFINITION_TIMEOUT_MS / 1000} s. Slow work belongs in the handler.`
        : describeFailure(failure);
    this.#skipped.set(failure.step, { why, isFatal });
    return this.take(bridge, own);
  }
}

/** With the few frames that say where. */
export function describeFailure(failure: Failure): string {
  if (failure.errorClass === 'PhARefusal') return failure.message ?? '';
  const explained = explain(failure);
  return renderFailure({ ...explained, stack: explained.stack.slice(0, 3), output: undefined, handle: undefined });
}
