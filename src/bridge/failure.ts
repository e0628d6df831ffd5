import { suggestSelectors } from '../checks/selector-suggestions.ts';
import { methodName } from '../code/definition.ts';
import type { Place } from '../code/problem.ts';
import { Refusal } from '../support/errors.ts';
import { indent, lines } from '../support/text.ts';
import type { Failure, Frame, Reply } from './operations.ts';

/** Frames that only say how a failure was raised or a value printed, and nothing of where, unless they are the project's. */
const MACHINERY =
  /^(?:doesNotUnderstand:|pvtSignal:list:|streamContents:limitedTo:|newProcess|runtimeUndeclared\w+:.*)$/;

/** A failure as tools report it: frames have their place in the checkout, and suggestions are made. */
export interface Explained extends Pick<Failure, 'kind' | 'errorClass' | 'output' | 'handle'> {
  message: string;
  suggestions?: string[];
  stack: (Frame & { place?: Place })[];
}

export type PlaceOfFrame = (frame: Frame) => Place | undefined;

export function explain(failure: Failure, placeOf: PlaceOfFrame = () => undefined): Explained {
  const { kind, errorClass, output, handle, heldUp, notUnderstood, stack = [] } = failure;
  // A recursion is stopped somewhere in its last turn, which then looks like a frame of its own.
  const isEcho = (frame: Frame, next: Frame | undefined): boolean =>
    next !== undefined && next.times > 1 && next.line === frame.line && methodName(next) === methodName(frame);
  const frames = stack.filter(
    (frame, index) => (!MACHINERY.test(frame.selector) || placeOf(frame)) && !(index === 0 && isEcho(frame, stack[1])),
  );
  return {
    // What a tool says of its own timeout would blame the wrong code.
    kind: heldUp ? 'busy' : kind,
    errorClass,
    message: heldUp ? describeHoldUp(heldUp) : headline(failure),
    suggestions: notUnderstood && suggestSelectors(notUnderstood.selector, notUnderstood.understood),
    stack: frames.map((frame) => ({ ...frame, place: placeOf(frame) })),
    output,
    handle,
  };
}

function describeHoldUp({ cause, hasBegun }: NonNullable<Failure['heldUp']>): string {
  const doing =
    cause === 'suspension'
      ? 'has suspended announcements of code changes (suspendAllWhile:)'
      : 'is halfway through a change to code';
  return (
    `${hasBegun ? 'Interrupted' : 'Nothing was run'}: the time ran out while this waited behind another call or process, which ${doing} and keeps its turn until that ends. ` +
    'Try again after it, or cancel that call with the job tool, or with Ctrl-C in its shell.'
  );
}

function headline({ kind, errorClass, message = '', notUnderstood }: Failure): string {
  switch (kind) {
    case 'error':
      if (notUnderstood)
        return `${errorClass}: ${notUnderstood.receiverClass} does not understand #${notUnderstood.selector}`;
      if (errorClass === 'OutOfMemory')
        return 'OutOfMemory: the image reached its cap, which memoryLimitMb in the config sets.';
      if (errorClass === 'TestTookTooMuchTime')
        return 'Interrupted: the test ran past its time limit. Pass a longer timeout to test if it needs one.';
      if (errorClass === 'Halt') return `Stopped at a halt${message && `: ${message}`}.`;
      if (errorClass === 'PhABreak') return `Stopped at breakpoint ${message}.`;
      return message ? `${errorClass}: ${message}` : `${errorClass}`;
    case 'dialog':
      return `The code asked for a dialog, which nobody can answer here: "${message.trim()}". Pass the value in the code instead.`;
    case 'timeout':
      return 'Interrupted: it ran past its timeout.';
    case 'recursion':
      return 'Interrupted: the stack grew past 500,000 frames, so the recursion is probably endless.';
    case 'cancelled':
      return 'Interrupted: the call was cancelled.';
    case 'terminated':
      return 'The process that ran the code was terminated before it had a result.';
    default:
      return message;
  }
}

export function renderFailure({ message, suggestions, stack, output, handle }: Explained): string {
  const hint = suggestions?.length ? `. It does understand ${suggestions.join(', ')}` : '';
  return lines(
    message + hint,
    indent(lines(stack.map(renderFailedFrame), output)),
    handle && `Stack ${handle} is kept for the debug tool.`,
  );
}

function renderFailedFrame({ times, place, ...frame }: Explained['stack'][number]): string {
  return renderFrame(frame, place, times > 1 && `(×${times >= 100 ? 'many' : times})`);
}

/** One line of a stack. `remark` follows the method's name. */
export function renderFrame(frame: Omit<Frame, 'times'>, place: Place | undefined, remark: string | false): string {
  const { isBlock, isScript, alias, line, text } = frame;
  const name = `${isBlock ? '[] in ' : ''}${isScript ? 'your code' : methodName(frame)}`;
  const where = place ? `${place.file}:${place.line}` : line && `line ${line}`;
  return [name, alias && `(as ${alias})`, remark, where, text && ` ${text}`].filter(Boolean).join(' ');
}

/** The result of a request that is not expected to fail. */
export function resultOf<Result>(reply: Reply<Result>): Result {
  if (reply.failure) throw new Refusal(renderFailure(explain(reply.failure)));
  return reply.result;
}
