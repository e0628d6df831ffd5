import type { Action, Api, Look } from '../../server/api.ts';
import type { Facts } from './facts.ts';
import { toast } from './toasts.ts';
import { authorization } from './token.ts';

export type Reply<Name extends keyof Api> = Awaited<ReturnType<Api[Name]>>;

/** Throws an error whose message is for the person. */
export async function ask<Name extends keyof Api>(name: Name, input: Parameters<Api[Name]>[0]): Promise<Reply<Name>> {
  const request = { method: 'POST', headers: authorization(), body: JSON.stringify(input) };
  const response = await fetch(`/api/${name}`, request).catch(() => {
    throw new Error('The console is not running. Start it again with: pharo-agent console');
  });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

/** The facts of a tool that changes nothing. */
export async function look<Tool extends Look>(tool: Tool, args: Record<string, unknown> = {}): Promise<Facts[Tool]> {
  const { data } = await ask('look', { tool, args });
  if (typeof data.error === 'string') throw new Error(data.error);
  return data as unknown as Facts[Tool];
}

/** Runs a tool and shows its answer. Answers whether it did its job. */
export async function act(tool: Action, args: Record<string, unknown> = {}): Promise<boolean> {
  const { outcome, text } = await ask('act', { tool, args });
  toast(text, outcome === 'done' ? 'good' : 'bad');
  return outcome === 'done';
}
