import * as z from 'zod';
import { type Explained, explain, type PlaceOfFrame, renderFailure } from '../../bridge/failure.ts';
import { type CompilerNotice, offsetOfPosition, type Reply, type ResultOf } from '../../bridge/operations.ts';
import { parseScript } from '../../smalltalk/syntax/parser.ts';
import { caretAt, positionAt } from '../../smalltalk/syntax/position.ts';
import { SmalltalkSyntaxError } from '../../smalltalk/syntax/syntax-error.ts';
import { Refusal } from '../../support/errors.ts';
import { didYouMean } from '../../support/nearest.ts';
import { indent, lines, toLf } from '../../support/text.ts';
import type { Pushed } from '../../sync/push.ts';
import { CodeBase } from '../../workspace/code-base.ts';
import type { Image } from '../../workspace/image.ts';
import { renderSideEffects, type SideEffects, sideEffectsOf } from '../../workspace/side-effects.ts';
import { defineTool, imageArgument } from '../tool.ts';

const PRINT_LIMIT = 5000;
const TONEL = /^\s*(?:(?:Class|Trait|Extension)\s*\{|\{\s*#category|\p{Lu}\w*(?: class)?\s*>>\s*[^#\s][^[\n]*\[)/u;

type Evaluated = Reply<Exclude<ResultOf<'evaluate'>, { problems: unknown }>> & { pushed?: Pushed[] };

interface Result extends SideEffects {
  value?: string;
  valueClass?: string;
  isCut?: boolean;
  /** The code ran, but its value could not be printed. */
  printFailure?: Explained;
  failure?: Explained;
}

export const evaluate = defineTool({
  name: 'evaluate',
  advertised: true,
  effect: 'runs',
  description:
    'Run Smalltalk in the image. Gives the value and Transcript output. Assigned variables last between calls. To define code, use edit.',
  input: z.object({
    code: z.string().min(1).describe('Statements, as in a playground'),
    timeout: z.number().positive().max(86_400).default(30).describe('In seconds. Default: 30'),
    image: imageArgument,
  }),
  bare: ['code'],
  example: "'(1 to: 10) inject: 0 into: [ :sum :each | sum + each ]'",
  keywords: 'try snippet code result compute run execute expression script playground print doit',
  async run({ code: given, timeout, image: id }, call): Promise<Result> {
    const code = toLf(given);
    refuseDeepNesting(code);
    const image = call.image(id);
    const reply = await image.run('evaluate', { code, limit: PRINT_LIMIT }, Math.ceil(timeout * 1000));
    if (reply.result && 'problems' in reply.result) throw await refusalOf(code, reply.result, image);
    const frames = (reply.failure ?? reply.result.printFailure)?.stack ?? [];
    const needsFiles = frames.some((frame) => frame.line && !frame.isScript);
    const codeBase = new CodeBase(needsFiles ? await call.workspace.checkout() : undefined, undefined);
    return evaluationOf(reply as Evaluated, timeout, (frame) => codeBase.placeOfFrame(frame));
  },
  render({ value, valueClass, isCut, printFailure, failure, ...effects }) {
    return lines(
      value !== undefined &&
        `${value}${isCut ? `… [cut after ${PRINT_LIMIT} characters; ask for a part of it]` : ''}  "${valueClass}"`,
      printFailure &&
        `The code ran and gave an instance of ${valueClass}, but printing that was cut short. ${renderFailure(printFailure)}`,
      failure && renderFailure(failure),
      renderSideEffects(effects),
    );
  },
  outcome: ({ failure }) => (failure ? 'failed' : 'done'),
});

export function evaluationOf(reply: Evaluated, timeout: number, placeOf: PlaceOfFrame): Result {
  const effects = sideEffectsOf([reply]);
  if (reply.failure) {
    const failure = explain(reply.failure, placeOf);
    const { valueClass } = (reply.failure.partial ?? {}) as Result;
    if (failure.kind === 'timeout') {
      failure.message = valueClass
        ? 'Its printOn: did not end. It was at:'
        : `Interrupted after ${timeout} s. Pass a longer timeout if it needs one. It was at:`;
    }
    return valueClass ? { valueClass, printFailure: failure, ...effects } : { failure, ...effects };
  }
  const { value, valueClass, printFailure } = reply.result;
  if (printFailure || value === undefined)
    return { valueClass, printFailure: printFailure && explain(printFailure, placeOf), ...effects };
  const isCut = value.length > PRINT_LIMIT && [...value].length > PRINT_LIMIT;
  if (isCut) return { value: [...value].slice(0, PRINT_LIMIT).join(''), valueClass, isCut, ...effects };
  return { value, valueClass, ...effects };
}

/** Pharo judges the syntax, but its parser recurses, so it is spared what could only end in an interruption. */
function refuseDeepNesting(code: string): void {
  if (code.length < 1000) return;
  try {
    parseScript(code);
  } catch (error) {
    if (!(error instanceof SmalltalkSyntaxError)) throw error;
    if (/nest/i.test(error.message))
      throw new Refusal(`Nothing was run.\n${pointAt(code, error.offset, error.message)}`);
  }
}

async function refusalOf(
  code: string,
  { problems, variables }: { problems: CompilerNotice[]; variables: string[] },
  image: Image,
): Promise<Refusal> {
  const syntax = problems.filter(({ undeclared }) => !undeclared).slice(0, 1);
  const shown =
    syntax.length > 0
      ? syntax
      : [...new Map(problems.toReversed().map((each) => [each.undeclared, each])).values()].reverse().slice(0, 5);
  const classes = shown.some(({ undeclared }) => /^\p{Lu}/u.test(undeclared ?? ''))
    ? await image.ask('names', { kind: 'class' })
    : [];
  const describe = ({ message, undeclared }: CompilerNotice): string => {
    if (!undeclared) return TONEL.test(code) ? 'This is a definition. Give it to edit, as its source.' : message;
    if (!/^\p{Lu}/u.test(undeclared)) return `${undeclared} has not been assigned.${didYouMean(undeclared, variables)}`;
    const near = code.includes(`#${undeclared}`) ? '' : didYouMean(undeclared, classes);
    return `There is no class or global ${undeclared}.${near || ' Define it in an earlier call.'}`;
  };
  return new Refusal(
    lines(
      'Nothing was run.',
      shown.map((each) => pointAt(code, offsetOfPosition(code, each.position ?? 1), describe(each))),
    ),
  );
}

function pointAt(code: string, offset: number, message: string): string {
  const { line, column } = positionAt(code, offset);
  return `${line}:${column}: ${message}\n${indent(caretAt(code, offset))}`;
}
