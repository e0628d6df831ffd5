import * as z from 'zod';
import type { DebugOperations, Value } from '../../bridge/debug-operations.ts';
import { type Explained, explain } from '../../bridge/failure.ts';
import type { ParamsOf, ResultOf } from '../../bridge/operations.ts';
import { Refusal } from '../../support/errors.ts';
import type { CodeBase, Live } from '../../workspace/code-base.ts';
import { type SideEffects, sideEffectsOf } from '../../workspace/side-effects.ts';

export const timeoutArgument = z
  .number()
  .positive()
  .max(86_400)
  .default(30)
  .describe('Seconds that the code may run. Default: 30');

/** What a request gave, or why the caller's code in it did not finish. */
export interface Ran<Result> extends SideEffects {
  result?: Result;
  failure?: Explained;
}

/** Runs one of the bridge's debugging operations, and throws what it refuses. */
export async function request<Name extends keyof DebugOperations>(
  codeBase: CodeBase,
  name: Name,
  params: ParamsOf<Name>,
  seconds = 30,
): Promise<Ran<Exclude<ResultOf<Name>, { refusal: string }>>> {
  const { image, capabilities } = codeBase.live as Live;
  if (!capabilities.includes(name))
    throw new Refusal(`Image ${image.id} cannot do this: its Pharo lacks the packages that ${name} is built on.`);
  const reply = await image.run(name, params, Math.ceil(seconds * 1000));
  if (reply.result && 'refusal' in reply.result) throw new Refusal(reply.result.refusal);
  const result = (reply.result ?? reply.failure?.partial ?? undefined) as Exclude<ResultOf<Name>, { refusal: string }>;
  const failure = reply.failure && explain(reply.failure, (frame) => codeBase.placeOfFrame(frame));
  return { result, failure, ...sideEffectsOf([reply]) };
}

/** On one line, with the handle that `inspect` takes. */
export function renderValue({ text, handle }: Value): string {
  return `${text.replace(/\s*\n\s*/g, ' ')}${handle ? `  [${handle}]` : ''}`;
}
