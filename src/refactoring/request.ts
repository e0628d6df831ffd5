import type { RecipeParams, RefactoringStep, Worked } from '../bridge/refactor-operations.ts';
import type { Rename } from '../code/change.ts';
import type { Reference } from '../code/target.ts';
import type { Plan } from '../editing/plan.ts';
import { Refusal, UsageError } from '../support/errors.ts';
import type { Live } from '../workspace/code-base.ts';
import { asRefusal, asWarnings } from './engine-messages.ts';
import { planSteps, type StepOptions } from './steps.ts';

/** The engine may read every method of the image. */
export const ENGINE_TIMEOUT_MS = 120_000;

/** These look for users anywhere. The others stay within one hierarchy, and must see all of it to be safe. */
const SCOPED_RECIPES = ['renameClass', 'deprecateClass', 'removeClass', 'removeMethod', 'inlineAllSends'];

const MOVING_RECIPES = ['extractTemporary', 'extractMethod', 'inlineTemporary', 'inlineSend', 'inlineAllSends'];

export interface Details {
  to?: string;
  variable?: string;
  protocol?: string;
  code?: string;
  order?: number[];
  sends?: string[];
  also?: string[];
}

/** One refactoring as it is worked out. Nothing is changed until its plan is committed. */
export class Request {
  readonly plan: Plan;
  readonly target: Reference;
  readonly details: Details;
  /** The packages to look in. Undefined is the whole image. */
  readonly scope: string[] | undefined;
  readonly warnings: string[] = [];
  /** What the caller should know of the result. Unlike a warning, it needs no force. */
  readonly notes: string[] = [];
  readonly renames: Rename[] = [];
  readonly #usage: string;

  constructor(plan: Plan, target: Reference, details: Details, scope: string[] | undefined, usage: string) {
    this.plan = plan;
    this.target = target;
    this.details = details;
    this.scope = scope;
    this.#usage = usage;
  }

  get image(): Live['image'] {
    return (this.plan.codeBase.live as Live).image;
  }

  misuse(what: string): UsageError {
    return new UsageError(`${what} ${this.#usage}`);
  }

  need<Name extends keyof Details>(name: Name): NonNullable<Details[Name]> {
    const value = this.details[name];
    if (value === undefined) throw this.misuse(`This needs ${name}.`);
    return value;
  }

  /** Runs one of PhARefactor's recipes. */
  async cook(params: RecipeParams): Promise<void> {
    const scope = SCOPED_RECIPES.includes(params.recipe) ? this.scope : undefined;
    const worked = await this.image.ask('refactor', { ...params, scope }, ENGINE_TIMEOUT_MS);
    await this.take(worked, { movesCode: MOVING_RECIPES.includes(params.recipe) });
  }

  async take(worked: Worked, options?: StepOptions): Promise<void> {
    const { steps, warnings } = accepted(worked);
    this.warnings.push(...warnings);
    this.renames.push(...(await planSteps(this.plan, steps, options)));
  }
}

/** The engine's answer, unless it is a refusal. */
export function accepted(worked: Worked): { steps: RefactoringStep[]; warnings: string[] } {
  if (worked.refusal !== undefined)
    throw new Refusal(`Pharo refuses this, and nothing was changed: ${asRefusal(worked.refusal)}`);
  return { steps: worked.steps, warnings: asWarnings(worked.warnings) };
}
