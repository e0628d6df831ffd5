import * as z from 'zod';
import type { Probe } from '../../bridge/debug-operations.ts';
import { renderFailure } from '../../bridge/failure.ts';
import { type MethodReference, methodName } from '../../code/definition.ts';
import type { Place } from '../../code/problem.ts';
import { Refusal, UsageError } from '../../support/errors.ts';
import { count, indent, lines } from '../../support/text.ts';
import type { CodeBase } from '../../workspace/code-base.ts';
import { resolveTarget } from '../../workspace/targets.ts';
import { defineTool, imageArgument } from '../tool.ts';
import { request } from './request.ts';

type Placed = Probe & { place?: Place };

export const breakpoint = defineTool({
  name: 'breakpoint',
  effect: 'runs',
  needs: 'breakpoints',
  description:
    'Stop before a statement, or with watch record a value there without stopping. No source changes. With no target, list them all with their hits and recorded values.',
  input: z.object({
    target: z.string().optional().describe('The method'),
    at: z.string().min(1).optional().describe('Text in the statement. Default: the first statement'),
    line: z.number().int().positive().optional().describe('Instead of at: a line as frames show it'),
    condition: z.string().min(1).optional().describe("Act only where this is true. It sees the method's variables"),
    watch: z.string().min(1).optional().describe('An expression to record, instead of stopping'),
    remove: z.string().optional().describe('An id, such as b1, or all'),
    image: imageArgument,
  }),
  bare: ['target'],
  example: "'Cart>>total' --at 'sum +' --condition 'line quantity > 1'",
  keywords:
    'whenever method reached hit break halt stop pause conditional watchpoint watch logpoint trace tracing record log values called arguments',
  async run({ target, line, image, ...rest }, call) {
    if (target === undefined && (line ?? rest.at ?? rest.condition ?? rest.watch) !== undefined)
      throw new UsageError('Name the method as target.');
    if (line !== undefined && rest.at !== undefined) throw new UsageError('Give at or line, not both.');
    const codeBase = await call.codeBase(image, { needsImage: true });
    const method = target === undefined ? undefined : await definingMethod(codeBase, target);
    const firstLine = (method && codeBase.placeOf({ kind: 'method', ...method })?.line) ?? 1;
    const params = { ...rest, method, line: line && line - firstLine + 1 };
    const { result, failure } = await request(codeBase, 'breakpoints', params);
    if (!result) throw new Refusal(failure && renderFailure(failure));
    const placed = (probe: Probe): Placed => {
      const start = probe.isLapsed ? undefined : codeBase.placeOf({ kind: 'method', ...probe });
      return { ...probe, place: start && { file: start.file, line: start.line + probe.line - 1 } };
    };
    return { added: result.added, removed: result.removed.map(placed), probes: result.probes.map(placed) };
  },
  render({ added, removed, probes }) {
    const fresh = probes.find(({ id }) => id === added);
    const gone = removed.map((probe) => `Removed ${renderProbe(probe)}`);
    if (!fresh) return lines(gone, probes.map(renderProbe)) || 'There are no breakpoints or watches.';
    const next = fresh.watch
      ? 'Its values will come with the Transcript of the code that you run.'
      : 'Run the code with debug (action run), evaluate or test.';
    return lines(
      gone,
      `Set ${renderPlace(fresh)}`,
      `${next} It lasts until the method is edited or the image restarts.`,
    );
  },
  whenCut: () => 'Remove those that you no longer need.',
});

/** The method that runs for a target, which may be a superclass's or a trait's. */
async function definingMethod(codeBase: CodeBase, target: string): Promise<MethodReference> {
  const reference = await resolveTarget(codeBase, target);
  const lookup = reference.kind === 'method' ? await codeBase.lookUp(reference) : undefined;
  if (!lookup || !('method' in lookup)) throw new UsageError('A breakpoint goes in a method, such as Cart>>total.');
  const { className, side, selector } = lookup.method;
  return { className, side, selector };
}

function renderPlace(probe: Placed): string {
  const { id, place, line, text, watch, condition } = probe;
  const where = place ? `${place.file}:${place.line}` : `line ${line}`;
  const deed = `${watch ? `records ${watch}` : 'stops'}${condition ? ` if ${condition}` : ''}`;
  return `${id} in ${methodName(probe)} ${where}: ${deed}, before ${text}`;
}

function renderProbe(probe: Placed): string {
  const { hits, values, isLapsed } = probe;
  const seen =
    values.length > 0 && `${hits > values.length ? `, the last ${values.length}` : ''}: ${values.join(' | ')}`;
  return lines(
    renderPlace(probe),
    indent(lines(count(hits, 'hit') + (seen || ''), isLapsed && 'Lapsed: its method has changed since. Set it again.')),
  );
}
