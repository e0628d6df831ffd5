import type { Bridge } from '../bridge/connection.ts';
import { explain, renderFailure, resultOf } from '../bridge/failure.ts';
import type { CompilerNotice, Reply, StepNotice } from '../bridge/operations.ts';
import type { Change, Rename } from '../code/change.ts';
import type { Definition } from '../code/definition.ts';
import { classesToInitialize, stepsFor } from '../code/load-order.ts';
import type { Watch } from '../support/progress.ts';
import { digestOf, ImageLost, type Quarantine } from './quarantine.ts';

const STEP_TIMEOUT_MS = 20_000;

export type DefinitionNotice = CompilerNotice & { definition: Definition };

export interface Applied {
  /** Where there are any, nothing was changed. */
  problems: DefinitionNotice[];
  warnings: DefinitionNotice[];
}

/** The image reported changes of its own that must be taken in first. */
export class ImageMovedOn extends Error {}

export function requireAlive<R extends Reply>(reply: R): R {
  if (reply.failure?.kind === 'died' || reply.failure?.kind === 'hung') throw new ImageLost(reply.failure);
  return reply;
}

/** Puts change sets into an image. It never passes a cancellation on: a change set is not left half way. */
export class Applier {
  readonly #bridge: Bridge;
  readonly #quarantine: Quarantine;
  readonly #onProgress: Watch['onProgress'];

  constructor(bridge: Bridge, quarantine: Quarantine, onProgress: Watch['onProgress']) {
    this.#bridge = bridge;
    this.#quarantine = quarantine;
    this.#onProgress = onProgress;
  }

  /** `seen` is how many of the image's own reports have been taken in. */
  async apply(
    changes: readonly Change[],
    { strict = false, seen, renames = [] }: { strict?: boolean; seen?: number; renames?: Rename[] } = {},
  ): Promise<Applied> {
    const steps = stepsFor(changes);
    if (steps.length === 0) return { problems: [], warnings: [] };
    const options = { timeoutMs: STEP_TIMEOUT_MS, onProgress: this.#onProgress };
    const result = resultOf(
      requireAlive(await this.#bridge.request('apply', { steps, renames, strict, seen }, options)),
    );
    if (result.stale) throw new ImageMovedOn();
    const locate = ({ step, ...notice }: StepNotice): DefinitionNotice => ({
      ...notice,
      definition: (steps[step - 1]?.install ?? steps[step - 1]?.remove) as Definition,
    });
    const defined = new Set(changes.map(({ after }) => after?.kind === 'class' && after.name));
    const warnings = result.warnings.filter(({ undeclared }) => !defined.has(undeclared ?? ''));
    return { problems: result.problems.map(locate), warnings: warnings.map(locate) };
  }

  /** Runs the class-side `initialize` methods among the changes, and answers what went wrong. */
  async initialize(changes: readonly Change[]): Promise<string[]> {
    const faults: string[] = [];
    for (const className of classesToInitialize(changes)) {
      const name = `${className} class>>initialize`;
      const method = changes.find(
        ({ after }) =>
          after?.kind === 'method' &&
          after.className === className &&
          after.side === 'class' &&
          after.selector === 'initialize',
      );
      const suspect = `${name} ${digestOf(method?.after)}`;
      if (this.#quarantine.has(suspect)) {
        faults.push(`${name} was not run, because it ends or hangs the VM. It runs again once it is changed.`);
        continue;
      }
      const { failure } = await this.#quarantine.watch(suspect, async () =>
        requireAlive(await this.#bridge.request('initialize', { className })),
      );
      if (failure) faults.push(`${name} failed: ${renderFailure(explain(failure))}`);
    }
    return faults;
  }
}
