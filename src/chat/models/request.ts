import type {
  LanguageModelV3CallOptions,
  LanguageModelV3FinishReason,
  LanguageModelV3ToolCall,
} from '@ai-sdk/provider';
import type { AssistantMessage, Seal, ToolCall } from '../chat.ts';
import type { Audience } from '../events.ts';
import type { Model } from './choice.ts';
import { droppedStream, explainFailure, ModelFailure } from './failure.ts';
import { fetchForModel } from './fetch.ts';

type Prose = Exclude<AssistantMessage['parts'][number], ToolCall>;

export interface Reply extends Pick<AssistantMessage, 'parts' | 'usage'> {
  /** Where there is one, the parts are only the text that came before it. */
  failure?: ModelFailure;
}

const CUT_SHORT: Record<string, string> = {
  length: 'reached the limit of its output',
  'content-filter': "was stopped by the provider's filter",
};

/**
 * One request, made on the provider's package itself. The AI SDK's own loop is left out, and with it the gateway
 * that it falls back on and its downloading of URLs.
 */
export async function requestReply(
  model: Model,
  request: LanguageModelV3CallOptions,
  { signal, onEvent }: Audience,
): Promise<Reply> {
  const reply: Reply = { parts: [] };
  const open = new Map<string, Prose>();
  const prose = (type: Prose['type'], id: string, seal: Seal): Prose => {
    const part: Prose = open.get(type + id) ?? { type, text: '' };
    if (!open.has(type + id)) reply.parts.push(part);
    open.set(type + id, part);
    for (const [name, values] of Object.entries(seal ?? {}))
      part.seal = { ...part.seal, [name]: { ...part.seal?.[name], ...values } };
    return part;
  };
  try {
    const { provider, name, baseUrl, key } = model;
    const opened = await provider.open(name, { baseURL: baseUrl, apiKey: key, fetch: fetchForModel });
    const { stream } = await opened.doStream({ ...request, abortSignal: signal });
    for await (const event of stream) {
      if (event.type === 'error') throw event.error;
      if (event.type === 'tool-call') reply.parts.push(toolCallOf(event));
      if (event.type === 'finish') {
        const { usage, finishReason } = event;
        const [input = 0, output = 0] = [usage.inputTokens.total, usage.outputTokens.total];
        if (input + output > 0) reply.usage = { input, output };
        const failure = failureIn(finishReason, reply, model);
        if (failure) throw failure;
        return reply;
      }
      const [, type, stage] = /^(text|reasoning)-(\w+)$/.exec(event.type) ?? [];
      if ((type !== 'text' && type !== 'reasoning') || !('id' in event) || !event.id) continue;
      const part = prose(type, event.id, 'providerMetadata' in event ? event.providerMetadata : undefined);
      if (stage === 'end') open.delete(type + event.id);
      if (!('delta' in event) || event.delta === '') continue;
      part.text += event.delta;
      onEvent({ type, delta: event.delta });
    }
    throw droppedStream(model);
  } catch (error) {
    // A call in an answer that broke off may be incomplete, so none is run.
    const parts = reply.parts.flatMap((part) =>
      part.type === 'text' && part.text.trim() ? { type: part.type, text: part.text } : [],
    );
    return { ...reply, parts, failure: explainFailure(error, model) };
  }
}

function failureIn(
  { unified, raw }: LanguageModelV3FinishReason,
  reply: Reply,
  model: Model,
): ModelFailure | undefined {
  // Anthropic takes a request that leaves little room, and stops where the window ends.
  if (raw === 'model_context_window_exceeded')
    return new ModelFailure(`The answer of ${model.id} reached the end of its window.`, { remedy: 'shorten' });
  const cut = CUT_SHORT[unified];
  if (cut) return new ModelFailure(`The answer of ${model.id} ${cut}.`);
  // Google keeps such a call to itself, so the model cannot be told. Another try mostly mends it.
  if (raw === 'MALFORMED_FUNCTION_CALL')
    return new ModelFailure(`${model.id} wrote a malformed tool call.`, { remedy: 'wait' });
  if (unified === 'other' && !raw) return droppedStream(model);
  // Local servers have words of their own for an ordinary end.
  const saidNothing = reply.parts.every(({ type }) => type === 'reasoning');
  if (unified === 'error' || (unified === 'other' && saidNothing))
    return new ModelFailure(`${model.id} failed (${raw}).`);
  return undefined;
}

function toolCallOf({ toolCallId, toolName, input, providerMetadata }: LanguageModelV3ToolCall): ToolCall {
  const call = { type: 'tool', id: toolCallId, name: toolName, seal: providerMetadata } as const;
  try {
    const value: unknown = JSON.parse(input.trim() || '{}');
    if (typeof value === 'object' && !Array.isArray(value)) return { ...call, arguments: { ...value } };
  } catch {
    // The model is told, as the result of the call.
  }
  return { ...call, arguments: {}, malformed: input };
}
