import * as z from 'zod';
import { briefingFor } from '../../chat/briefing.ts';
import { memoryStore } from '../../context/memory/store.ts';
import { approveSteps, clearPlan, rejectSteps } from '../../context/plans/decisions.ts';
import { readPlan } from '../../context/plans/plan.ts';
import { setLayerSettings } from '../../context/settings.ts';
import { Refusal } from '../../support/errors.ts';
import { Call } from '../../workspace/call.ts';
import { endpoint } from './endpoint.ts';
import type { Services } from './services.ts';

/** `revision` is that of the plan on the page, so that no step is decided unseen. */
const chosen = { steps: z.array(z.int()), revision: z.int() };

export function contextApi({ onlooker, chats }: Services) {
  const { workspace } = onlooker;
  const { project } = workspace;
  const memories = memoryStore(project);
  const isPlanning = (chat: string | undefined): boolean => {
    try {
      return chats.read(chat).conversation.planMode;
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
  };
  return {
    briefing: endpoint({ question: z.string(), chat: z.string().optional() }, ({ question, chat }) =>
      briefingFor(new Call(workspace, {}), question, isPlanning(chat)),
    ),
    // A switch that one person flips does not belong in the project's committed settings.
    setLayer: endpoint(
      { name: z.string(), enabled: z.boolean().optional(), budget: z.number().optional() },
      ({ name, ...values }) => setLayerSettings(project, name, values, { local: true }),
    ),
    memories: endpoint({ filter: z.string(), limit: z.int().min(1) }, async ({ filter, limit }) => {
      const { memories: all, problems } = await memories.list();
      const wanted = all.filter(({ text }) => text.toLowerCase().includes(filter.trim().toLowerCase()));
      return { memories: wanted.slice(0, limit), total: wanted.length, problems };
    }),
    plan: endpoint({}, () => readPlan(project) ?? null),
    approveSteps: endpoint(chosen, ({ steps, revision }) => approveSteps(project, steps, { revision })),
    rejectSteps: endpoint({ ...chosen, reason: z.string().optional() }, ({ steps, ...options }) =>
      rejectSteps(project, steps, options),
    ),
    clearPlan: endpoint({}, () => clearPlan(project)),
  };
}
