import * as z from 'zod';
import type { ProcessSummary } from '../../bridge/debug-operations.ts';
import { type Explained, explain, renderFailure } from '../../bridge/failure.ts';
import { Refusal } from '../../support/errors.ts';
import { lines, section } from '../../support/text.ts';
import { renderSideEffects } from '../../workspace/side-effects.ts';
import { defineTool, imageArgument } from '../tool.ts';
import { request } from './request.ts';

const LISTED_FRAMES = 3;

type Placed = Omit<ProcessSummary, 'stack'> & Pick<Explained, 'stack'>;

export const processes = defineTool({
  name: 'processes',
  effect: 'discards',
  needs: 'processes',
  description: "List the image's Smalltalk processes and where each stands, see one's whole stack, or end one.",
  input: z.object({
    handle: z.string().optional().describe('Show this process alone, with its stack'),
    end: z.string().optional().describe('The handle of a process to terminate. Its ensure: blocks run'),
    image: imageArgument,
  }),
  bare: ['handle'],
  example: '--end o3-kfq',
  keywords: 'threads forked fork background running kill terminate runaway stuck deadlock blocked process browser',
  async run({ image, ...params }, call) {
    const codeBase = await call.codeBase(image, { needsImage: true });
    const { result, failure, ...effects } = await request(codeBase, 'processes', params);
    if (!result) throw new Refusal(failure && renderFailure(failure));
    const placed = result.processes.map(
      (each): Placed => ({
        ...each,
        stack: explain({ kind: 'error', stack: each.stack }, (frame) => codeBase.placeOfFrame(frame)).stack,
      }),
    );
    return { ...result, processes: placed, ...effects };
  },
  render({ ended, total, processes: all, ...effects }, { handle }) {
    if (handle !== undefined) return lines(all.map((each) => renderProcess(each, Infinity)));
    const ownedBy = (owner: Placed['owner']): Placed[] => all.filter((each) => each.owner === owner);
    const brief = (owner: Placed['owner']): string[] => ownedBy(owner).map((each) => renderProcess(each, 0));
    const users = ownedBy('user').map((each) => renderProcess(each, LISTED_FRAMES));
    return lines(
      ended &&
        `Ended ${ended.handle} ${ended.name}.${ended.isUnwound ? '' : ' One of its ensure: blocks did not end, and was given up.'}`,
      section('These can be ended', users) || "No process runs but Pharo's and pharo-agent's own.",
      !ended &&
        [section("Pharo's own", brief('pharo')), section("pharo-agent's own", brief('bridge'))]
          .filter(Boolean)
          .join('\n'),
      total > all.length && `… and ${total - all.length} more.`,
      renderSideEffects(effects),
    );
  },
});

function renderProcess({ handle, name, priority, state, stack }: Placed, frames: number): string {
  const message = `${handle} ${name}: ${state}, priority ${priority}`;
  return renderFailure({ kind: 'error', message, stack: stack.slice(0, frames) });
}
