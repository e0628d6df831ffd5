import * as z from 'zod';
import type { Profile, ProfiledMethod } from '../../bridge/debug-operations.ts';
import { renderFailure } from '../../bridge/failure.ts';
import { methodName } from '../../code/definition.ts';
import type { Place } from '../../code/problem.ts';
import { count, duration, lines, section } from '../../support/text.ts';
import { renderSideEffects } from '../../workspace/side-effects.ts';
import { defineTool, imageArgument } from '../tool.ts';
import { request, timeoutArgument } from './request.ts';

/** With fewer, the shares are mostly chance. */
const ENOUGH_SAMPLES = 100;
const TRANSCRIPT_LIMIT = 500;

type Placed = ProfiledMethod & { place?: Place };

export const profile = defineTool({
  name: 'profile',
  effect: 'runs',
  needs: 'profile',
  description: "Run code under Pharo's sampling profiler, and see where its time goes, with the hot methods first.",
  input: z.object({
    code: z.string().min(1).describe('Statements, or a block'),
    repeat: z.number().int().positive().default(1).describe('How often to run it, for code that is quick'),
    timeout: timeoutArgument,
    image: imageArgument,
  }),
  bare: ['code'],
  example: "'2000 factorial printString' --repeat 20",
  keywords: 'slow speed performance bottleneck hotspot cpu timing measure optimise optimize faster tally takes long',
  async run({ timeout, image, ...params }, call) {
    const codeBase = await call.codeBase(image, { needsImage: true });
    const { result, ...rest } = await request(codeBase, 'profile', params, timeout);
    const placed = (each: ProfiledMethod): Placed => ({
      ...each,
      place: codeBase.placeOf({ kind: 'method', ...each }),
    });
    return {
      ...rest,
      result: result && { ...result, hottest: result.hottest.map(placed), project: result.project.map(placed) },
    };
  },
  render: ({ result, failure, ...effects }, { repeat }) =>
    lines(
      failure && (result ? 'Interrupted, so this is the profile until then.' : renderFailure(failure)),
      result && renderProfile(result, repeat),
      renderSideEffects(effects, TRANSCRIPT_LIMIT),
    ),
  outcome: ({ failure }) => (failure ? 'failed' : 'done'),
});

function renderProfile({ milliseconds, samples: all, hottest, project }: Profile, repeat: number): string {
  const share = (part: number): string => `${Math.round((100 * part) / all)}%`;
  const rows = (methods: Placed[], key: 'own' | 'total'): string[] =>
    methods
      .filter((method) => method[key] * 200 >= all)
      .map((method) => {
        const { isScript, place } = method;
        return `${share(method[key]).padStart(4)} ${isScript ? 'your code' : methodName(method)}${place ? ` ${place.file}:${place.line}` : ''}`;
      });
  const better = repeat * 10 ** Math.ceil(Math.log10((2 * ENOUGH_SAMPLES) / Math.max(all, 0.1)));
  return lines(
    `${duration(milliseconds)}, ${count(all, 'sample')}.`,
    all < ENOUGH_SAMPLES && `That is too few to trust. Pass repeat ${better}.`,
    section('In the method itself', rows(hottest, 'own')),
    section("The project's methods, with all that they call", rows(project, 'total')),
  );
}
