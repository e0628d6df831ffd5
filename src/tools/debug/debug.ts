import * as z from 'zod';
import { DEBUG_ACTIONS, type DebugAction, type DebugResult } from '../../bridge/debug-operations.ts';
import { renderFailure } from '../../bridge/failure.ts';
import type { Place } from '../../code/problem.ts';
import { type Reference, referenceTo } from '../../code/target.ts';
import { UsageError } from '../../support/errors.ts';
import { lines } from '../../support/text.ts';
import type { CodeBase } from '../../workspace/code-base.ts';
import { renderSideEffects } from '../../workspace/side-effects.ts';
import { resolveTarget } from '../../workspace/targets.ts';
import { defineTool, imageArgument } from '../tool.ts';
import { type Ran, renderValue, request, timeoutArgument } from './request.ts';
import { headlineOf, renderStop } from './stop.ts';

const STARTS: DebugAction[] = ['start', 'run'];
const TAKES_CODE: DebugAction[] = [...STARTS, 'evaluate', 'resume', 'return'];

interface Result extends Ran<DebugResult> {
  action: DebugAction;
  /** By the number of the frame. */
  places: Record<number, Place>;
}

export const debug = defineTool({
  name: 'debug',
  effect: 'runs',
  needs: 'debug',
  description:
    'Work on the stack that an error, halt or breakpoint left, or start code or a test paused. See frames and variables, evaluate in a frame, step, and go on after mending a method with edit.',
  input: z.object({
    action: z
      .enum(DEBUG_ACTIONS)
      .optional()
      .describe(
        'show a frame; evaluate code in it; step into, over or out; restart it on the present code; retry (restart, then resume); resume; return code from it; start code or a test paused; run it until it stops; drop; list. Default: start with test, evaluate with code, else show',
      ),
    code: z
      .string()
      .min(1)
      .optional()
      .describe('What to evaluate, start or run; the value for return; for resume, the value of the send that failed'),
    handle: z.string().optional().describe('A stack, such as s1-kfq. Default: the latest'),
    frame: z
      .number()
      .int()
      .positive()
      .optional()
      .describe('Its number. Default: the one marked >, or an edited one to restart'),
    test: z.string().optional().describe('The test method to start or run'),
    times: z.number().int().min(1).max(1000).optional().describe('How many steps to take'),
    library: z.boolean().optional().describe("Lets into stop in Pharo's own methods too"),
    timeout: timeoutArgument,
    image: imageArgument,
  }),
  bare: ['action', 'code'],
  example: "evaluate 'line quantity' --frame 2",
  keywords:
    'debugger stack trace frames backtrace locals temporaries variables step stepping through line statement continue proceed exception crash why failed post mortem pause',
  async run({ action: given, test, timeout, image, ...rest }, call): Promise<Result> {
    const action = given ?? (test ? 'start' : rest.code ? 'evaluate' : 'show');
    checkUsage(action, rest.code, test);
    const codeBase = await call.codeBase(image, { needsImage: true });
    const params = { ...rest, action, test: test === undefined ? undefined : await testMethod(codeBase, test) };
    const ran = await request(codeBase, 'debug', params, timeout);
    const frames = (ran.result && 'view' in ran.result && ran.result.view?.frames) || [];
    // The lines of a method that has been edited since are not those of its file.
    const places = frames.flatMap((frame) => {
      const place = !frame.isEdited && codeBase.placeOfFrame({ ...frame, times: 1 });
      return place ? [[frame.index, place]] : [];
    });
    return { ...ran, action, places: Object.fromEntries(places) };
  },
  render: ({ result, failure, action, places, ...effects }) =>
    lines(
      failure && renderFailure(failure),
      result && renderResult(result, action, places),
      renderSideEffects(effects),
    ),
  outcome({ result, failure, action }) {
    const state = action !== 'show' && result && 'state' in result && result.state;
    return failure || state === 'error' || state === 'recursion' || state === 'terminated' ? 'failed' : 'done';
  },
});

function checkUsage(action: DebugAction, code?: string, test?: string): void {
  if (STARTS.includes(action) && (code === undefined) === (test === undefined))
    throw new UsageError(`${action} needs either code or test.`);
  if (test !== undefined && !STARTS.includes(action))
    throw new UsageError(`${action} works on a kept stack. test goes with start or run.`);
  if (action === 'evaluate' && code === undefined) throw new UsageError('evaluate needs code.');
  if (code !== undefined && !TAKES_CODE.includes(action))
    throw new UsageError(`${action} takes no code. That goes with ${TAKES_CODE.join(', ')}.`);
}

async function testMethod(codeBase: CodeBase, target: string): Promise<Reference> {
  const reference = await resolveTarget(codeBase, target);
  if (reference.kind !== 'method') throw new UsageError('Name one test method, such as CartTest>>testTotal.');
  return referenceTo(reference);
}

function renderResult(result: DebugResult, action: DebugAction, places: Result['places']): string {
  if ('evaluated' in result) return `${renderValue(result.evaluated)}  "${result.evaluated.className}"`;
  if ('dropped' in result) return `Dropped ${result.dropped}, and unwound its stack.`;
  if ('stacks' in result) return lines(result.stacks.map(headlineOf)) || 'No stack is kept.';
  return renderStop(result, places, action);
}
