import type { Tool } from '../tool.ts';

export const CONTEXT_TOOLS: Tool[] = [];
