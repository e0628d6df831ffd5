import { basename } from 'node:path';
import * as z from 'zod';
import { hasFailed, totalsByTool } from '../../activity/totals.ts';
import { VERSION } from '../../installation.ts';
import { chatApi } from './chat-api.ts';
import { contextApi } from './context-api.ts';
import { endpoint } from './endpoint.ts';
import type { Services } from './services.ts';
import { syncReport } from './sync-state.ts';

const TEST_RUNS_SHOWN = 20;

/** The tools that the page has a view or a button for. No other can be called through it, except by a chat. */
const LOOKS = ['read', 'search', 'history', 'job', 'image_list', 'image_logs', 'image_templates'] as const;
const ACTIONS = [
  'undo',
  'resolve',
  'test',
  'job',
  'remember',
  'forget',
  'image_add',
  'image_start',
  'image_stop',
  'image_restart',
  'image_use',
  'image_checkpoint',
  'image_restore',
  'image_remove',
] as const;

export type Look = (typeof LOOKS)[number];
export type Action = (typeof ACTIONS)[number];
export type Api = ReturnType<typeof createApi>;

const toolArguments = z.record(z.string(), z.unknown()).default({});

/** The page's requests, by name. The result's type is left to be inferred, since it is the page's contract. */
export function createApi(services: Services) {
  const { workspace, onlooker, activity } = services;
  const { root } = workspace.project;
  return {
    ...chatApi(services),
    ...contextApi(services),
    project: endpoint({}, () => ({ root, name: basename(root), version: VERSION })),
    look: endpoint({ tool: z.enum(LOOKS), args: toolArguments }, ({ tool, args }) => services.look(tool, args)),
    act: endpoint({ tool: z.enum(ACTIONS), args: toolArguments }, ({ tool, args }) => services.act(tool, args)),
    sync: endpoint({}, () => syncReport(onlooker)),
    calls: endpoint(
      { tool: z.string().optional(), onlyFailures: z.boolean().optional(), limit: z.int().min(1) },
      ({ tool, onlyFailures, limit }) => {
        const all = activity.calls();
        const wanted = all.filter((call) => (!tool || call.tool === tool) && (!onlyFailures || hasFailed(call)));
        return {
          calls: wanted.slice(0, limit),
          total: wanted.length,
          tools: totalsByTool(all),
          testRuns: all.filter(({ tests }) => tests).slice(0, TEST_RUNS_SHOWN),
        };
      },
    ),
  };
}
