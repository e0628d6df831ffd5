import type {
  DebugAction,
  FrameView,
  StackSummary,
  Stop,
  StoppedFrame,
  Variable,
} from '../../bridge/debug-operations.ts';
import { explain, renderFailure, renderFrame } from '../../bridge/failure.ts';
import type { Place } from '../../code/problem.ts';
import { indent, lines } from '../../support/text.ts';
import { renderValue } from './request.ts';

/** Lines of source on each side of the one that a frame stands at. */
const SOURCE_REACH = 8;
const STEPS: DebugAction[] = ['into', 'over', 'out'];

export function headlineOf({ handle, state, test, cause }: StackSummary): string {
  const subject = test ? `${handle} (${test})` : handle;
  if (cause?.errorClass === 'PhABreak') return `${subject} is at breakpoint ${cause.message}.`;
  if (cause?.errorClass === 'Halt') return `${subject} is at a halt.`;
  if (cause) return `${subject} stopped with ${renderFailure(explain(cause))}`;
  return state === 'timeout' ? `${subject} was still running at its timeout, and is paused.` : `${subject} is paused.`;
}

/** Whoever is stepping has read the advice already. */
export function renderStop(stop: Stop, places: Record<number, Place>, action: DebugAction): string {
  const { state, test, value, returned, view, isCleanedUp, hasFailed } = stop;
  if (value)
    return test
      ? `${test} ${hasFailed ? 'ran to its end with no further failure. Run it afresh with test' : 'passed'}.`
      : `Finished: ${renderValue(value)}  "${value.className}"`;
  if (state === 'recursion')
    return 'The stack grew past 500,000 frames, so the recursion is probably endless. It was dropped.';
  if (state === 'terminated')
    return 'The stack is gone: its process was terminated, or a step blocked until the timeout. Start it again.';
  const cleanUp = test
    ? 'tearDown has run already. The action start, with test,'
    : 'ensure: blocks have run already. The action run';
  return lines(
    headlineOf(stop),
    returned && `Returned ${renderValue(returned)}`,
    view ? renderView(view, places) : 'It stands outside the test method, in SUnit or a resource.',
    action === 'show' && isCleanedUp && `Its ${cleanUp} stops before that.`,
    !(STEPS.includes(action) && state === 'step') && adviceOn(stop),
  );
}

function adviceOn({ state, cause, view }: Stop): string {
  if (view?.frames.some(({ isEdited }) => isEdited)) return 'Next: retry runs the edited method again, and goes on.';
  if (cause?.notUnderstood)
    return 'Next: evaluate code here; or define the method with edit and resume; or mend the sender and retry.';
  if (state === 'error' && cause?.errorClass !== 'Halt')
    return 'Next: evaluate code here, show another frame, restart this one to step through it, or mend it with edit and retry.';
  return 'Next: into, over, out, evaluate code here, or resume.';
}

function renderView(view: FrameView, places: Record<number, Place>): string {
  const { selected, total, frames, source, receiver, variables, fields, fieldCount } = view;
  const unshown = fieldCount - fields.length;
  const frame = frames.find(({ index }) => index === selected) as StoppedFrame;
  const variable = (each: Variable): string => `${each.name} = ${renderValue(each)}`;
  return lines(
    frames.map((each) => `${each === frame ? '>' : ' '} ${each.index} ${renderStoppedFrame(each, places[each.index])}`),
    (frames.at(-1) as StoppedFrame).index < total && `  … down to frame ${total}`,
    `Frame ${selected}:`,
    renderSource(source, frame.line, places[selected]),
    indent(
      lines(
        variables.map(variable),
        !(frame.isScript && receiver.text === 'nil') && variable(receiver),
        indent(
          lines(fields.map(variable), unshown > 0 && `… and ${unshown} more: inspect ${receiver.handle} with raw`),
        ),
      ),
    ),
  );
}

function renderStoppedFrame(frame: StoppedFrame, place: Place | undefined): string {
  return renderFrame(frame, place, frame.isEdited && '(edited since)');
}

/** Numbered as in the file, where there is one. */
function renderSource(source: string, line: number | undefined, place: Place | undefined): string {
  const shift = place && line ? place.line - line : 0;
  const rows = source.split('\n').map((text, index) => ({ text, number: index + 1 }));
  return lines(
    rows
      .filter(({ text, number }) => text.trim() && (number === 1 || Math.abs(number - (line ?? 1)) <= SOURCE_REACH))
      .map(({ text, number }) => `${number === line ? '>' : ' '} ${number + shift}| ${text.slice(0, 200)}`),
  );
}
