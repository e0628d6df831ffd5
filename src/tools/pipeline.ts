import { type Caller, usualCaller } from '../activity/caller.ts';
import { despiteSaves } from '../checkout/files-moved-on.ts';
import { codeOf, messageOf, Refusal, UsageError } from '../support/errors.ts';
import type { Progress, Watch } from '../support/progress.ts';
import { lines } from '../support/text.ts';
import { Call } from '../workspace/call.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { parseArguments } from './arguments.ts';
import { type Answer, offsetArgument, type Tool } from './tool.ts';
import { Trace } from './trace.ts';

export const ANSWER_LIMIT = 10_000;
const NOTICES_LIMIT = 2000;
/** What the leading notices leave for the others, some of which are told only once. */
const TRAILING_ROOM = 600;
const CUT_NOTE_ROOM = 200;
/** An answer of this length is never cut, whatever notices come with it. */
export const SAFE_LENGTH = ANSWER_LIMIT - NOTICES_LIMIT - 1;

interface Notices {
  all: string[];
  /** Those that go before the answer. */
  leading: string[];
}

type FindTool = (call: Call) => Tool | Promise<Tool>;

/**
 * Every call goes through here: arguments are checked, errors become answers, the answer is kept within its limit,
 * and the activity log hears of it.
 */
export async function runTool(
  workspace: Workspace,
  findTool: FindTool,
  given: Record<string, unknown>,
  watch: Watch & { caller?: Caller } = {},
): Promise<Answer> {
  const caller = watch.caller ?? usualCaller();
  // A call that another one makes is logged as part of that one.
  if (caller.isUnlogged || watch instanceof Call) return answerOf(new Call(workspace, watch), findTool, given);
  const trace = new Trace(workspace, caller, given);
  const onProgress = (progress: Progress): void => {
    trace.progress(progress);
    watch.onProgress?.(progress);
  };
  const answered = await answerOf(new Call(workspace, { ...watch, onProgress }), findTool, given, trace);
  trace.end(answered);
  return answered;
}

async function answerOf(
  call: Call,
  findTool: FindTool,
  given: Record<string, unknown>,
  trace?: Trace,
): Promise<Answer> {
  try {
    const tool = await findTool(call);
    if (trace) trace.tool = tool.name;
    const args = parseArguments(tool, given);
    const run = (): Promise<unknown> => tool.run(args, call);
    const result = await (tool.effect === 'reads' ? despiteSaves(run) : run());
    if (tool.effect === 'forwards') return result as Answer;
    const text = tool.render(result, args);
    const offset = tool.input.shape.offset === offsetArgument ? Number(args.offset ?? 0) : undefined;
    const rest = offset ? text.slice(offset) || `Offset ${offset} is past the end, which is at ${text.length}.` : text;
    const whenCut = (shown: number): string =>
      offset === undefined
        ? (tool.whenCut?.() ?? 'Ask for less at a time.')
        : `Go on with offset ${offset + shown}, or ask for less.`;
    const outcome = tool.outcome?.(result) ?? 'done';
    const leading = outcome !== 'done' || tool.judgesCode ? call.causes : [];
    return {
      ...answer(outcome, rest, result as object, { all: call.notices, leading }, whenCut),
      picture: tool.picture?.(result),
    };
  } catch (error) {
    const message = describeError(error, call.signal);
    return answer(
      error instanceof UsageError ? 'misused' : 'refused',
      message,
      { error: message },
      { all: call.notices, leading: call.causes },
      () => '',
    );
  }
}

/** A cause comes before what it explains, and is the last of the notices to be cut. */
function answer(
  outcome: Answer['outcome'],
  body: string,
  data: object,
  { all, leading }: Notices,
  whenCut: (shown: number) => string,
): Answer {
  const trailing = all.filter((notice) => !leading.includes(notice));
  const before = renderNotices(leading, NOTICES_LIMIT - (trailing.length > 0 ? TRAILING_ROOM : 0));
  const after = renderNotices(trailing, NOTICES_LIMIT - (before ? before.length + 1 : 0));
  const text = lines(before, cutTo(body, ANSWER_LIMIT - lines(before, after).length - 1, whenCut), after);
  return { outcome, text, data: { outcome, ...data, ...(all.length > 0 && { notices: all }) } };
}

function renderNotices(notices: string[], limit: number): string {
  return cutTo(lines(notices.map((notice) => `Note: ${notice}`)), limit, () => 'The sync tool lists them all.');
}

/** Cuts at the end of a line where there is one, and says so. */
export function cutTo(text: string, limit: number, whenCut: (shown: number) => string): string {
  if (text.length <= limit) return text;
  const room = limit - CUT_NOTE_ROOM;
  const lineEnd = text.lastIndexOf('\n', room);
  const kept = text.slice(0, lineEnd > room / 2 ? lineEnd : room).replace(/\p{Surrogate}$/u, '');
  return `${kept}\n[Cut: ${(text.length - kept.length).toLocaleString('en-US')} more characters. ${whenCut(kept.length + (text[kept.length] === '\n' ? 1 : 0))}]`;
}

export function describeError(error: unknown, signal: AbortSignal | undefined): string {
  if (error instanceof Refusal) return error.message;
  if (signal?.aborted) return 'The call was cancelled.';
  if (codeOf(error) === 'ENOSPC') return `The disk is full: ${messageOf(error)}. Free some room, and try again.`;
  if (codeOf(error)?.startsWith('E') && (error as NodeJS.ErrnoException).syscall)
    return `The system refused: ${messageOf(error)}.`;
  return `pharo-agent has a bug, please report it: ${(error as Error).stack ?? error}`;
}
