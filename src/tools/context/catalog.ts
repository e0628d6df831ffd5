import type { Tool } from '../tool.ts';
import { context } from './context.ts';
import { forget, memoryList, recall, remember } from './memory.ts';
import { planProgress, planPropose, planShow } from './plans.ts';

export const CONTEXT_TOOLS: Tool[] = [
  context,
  remember,
  recall,
  memoryList,
  forget,
  planPropose,
  planProgress,
  planShow,
];
