import type { LanguageModelV3Message, LanguageModelV3Prompt, SharedV3ProviderOptions } from '@ai-sdk/provider';
import type { AssistantMessage, Picture, Seal, ToolCall, UserMessage } from '../chat.ts';
import { callsOf, INTERRUPTED } from '../describe.ts';

export type Spoken = UserMessage | AssistantMessage;

type Content<Role> = Extract<LanguageModelV3Message, { role: Role }>['content'];

const SAFE_NAME = /^[\w-]{1,40}$/;

/**
 * A history that every provider accepts, whoever wrote it and however it ended: it starts and ends on the user's
 * side, the sides take turns, nothing is empty, and each call has an id of its own and a result.
 */
export function toPrompt(system: string, messages: Spoken[]): LanguageModelV3Prompt {
  const prompt = new PromptBuilder();
  for (const message of messages) {
    if (message.role === 'user') prompt.addUser(message.parts.flatMap(userPartOf));
    else prompt.addAssistant(message);
  }
  if (prompt.lastRole === 'assistant') prompt.addUser([{ type: 'text', text: 'Go on from where you stopped.' }]);
  return [{ role: 'system', content: system }, ...prompt.messages];
}

class PromptBuilder {
  readonly messages: LanguageModelV3Prompt = [];
  readonly #ids = new Set<string>();

  get lastRole(): LanguageModelV3Message['role'] | undefined {
    return this.messages.at(-1)?.role;
  }

  addUser(content: Content<'user'>): void {
    if (content.length === 0) return;
    if (this.lastRole === 'tool')
      this.#add({ role: 'assistant', content: [{ type: 'text', text: '(Stopped here.)' }] });
    this.#add({ role: 'user', content });
  }

  addAssistant(message: AssistantMessage): void {
    const sealed = (seal: Seal): { providerOptions?: SharedV3ProviderOptions } =>
      seal ? { providerOptions: seal as SharedV3ProviderOptions } : {};
    const results: Content<'tool'> = [];
    const content = message.parts.flatMap((part): Content<'assistant'> => {
      if (part.type !== 'tool') {
        const isSent = part.type === 'reasoning' || part.text.trim() !== '';
        return isSent ? [{ type: part.type, text: wellFormed(part.text), ...sealed(part.seal) }] : [];
      }
      const named = { toolCallId: this.#idFor(part), toolName: nameOf(part) };
      const { outcome, text } = part.result ?? { text: INTERRUPTED };
      const type = outcome === 'done' || outcome === 'failed' ? 'text' : 'error-text';
      results.push({ type: 'tool-result', ...named, output: { type, value: wellFormed(text) || '(No output.)' } });
      return [{ type: 'tool-call', ...named, input: part.arguments, ...sealed(part.seal) }];
    });
    if (content.every(({ type }) => type === 'reasoning')) return;
    if (this.lastRole === undefined) this.addUser([{ type: 'text', text: '(The chat begins.)' }]);
    this.#add({ role: 'assistant', content });
    if (results.length > 0) this.#add({ role: 'tool', content: results });
    // Not every format has pictures in a tool's result.
    const pictures = callsOf(message).flatMap(({ result }) => (result?.picture ? userPartOf(result.picture) : []));
    if (pictures.length > 0)
      this.#add({ role: 'user', content: [{ type: 'text', text: '(From the tools above:)' }, ...pictures] });
  }

  #add(message: Exclude<LanguageModelV3Message, { role: 'system' }>): void {
    const last = this.messages.at(-1);
    if (last?.role === message.role) (last.content as unknown[]).push(...message.content);
    else this.messages.push(message);
  }

  /** Nine letters and digits suit every provider, whereas some local servers give each call the same id. */
  #idFor(call: ToolCall): string {
    const isUsable = SAFE_NAME.test(call.id) && !this.#ids.has(call.id);
    const id = isUsable ? call.id : `t${String(this.#ids.size).padStart(8, '0')}`;
    this.#ids.add(id);
    return id;
  }
}

/** A model may invent a name that no provider takes back. */
function nameOf({ name }: ToolCall): string {
  return SAFE_NAME.test(name) ? name : 'unknown_tool';
}

function userPartOf(part: UserMessage['parts'][number] | Picture): Content<'user'> {
  if (part.type === 'picture')
    return [{ type: 'file', mediaType: part.mediaType, data: Buffer.from(part.base64, 'base64') }];
  return part.text.trim() === '' ? [] : [{ type: 'text', text: wellFormed(part.text) }];
}

/** A cut can leave half of a surrogate pair, for which a provider refuses the whole request. */
function wellFormed(text: string): string {
  return Buffer.from(text).toString();
}
