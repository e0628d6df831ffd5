import type { AssistantMessage } from '../chat.ts';
import type { Concession } from './concessions.ts';
import { withoutPictures } from './fit.ts';
import type { Spoken } from './history.ts';

/** A chat without what this model cannot take back. It comes before the fitting, which then counts only what is sent. */
export function tailor(messages: Spoken[], modelId: string, concessions: ReadonlySet<Concession>): Spoken[] {
  const lastQuestion = messages.findLastIndex(({ role }) => role === 'user');
  const tailored = messages.map((message, index) => {
    if (message.role === 'user') return message;
    const keepsSeals = message.model === modelId && !concessions.has('no-reasoning');
    // Most providers need their reasoning only within one answer, and an old signature may no longer be valid.
    const isCurrent = keepsSeals && index > lastQuestion;
    const isWanted = concessions.has('reasoning-in-every-turn');
    const parts = message.parts.flatMap((part): AssistantMessage['parts'] => {
      if (part.type === 'reasoning') return isCurrent || (keepsSeals && isWanted) ? [part] : [];
      // The seal on text holds OpenAI's `phase`, which it wants for every turn.
      if (part.type === 'text') return [keepsSeals ? part : { ...part, seal: undefined }];
      return [isCurrent ? part : { ...part, id: '', seal: undefined }];
    });
    if (isWanted && !parts.some((part) => part.type === 'reasoning' && part.text))
      parts.unshift({ type: 'reasoning', text: '(None.)' });
    return { ...message, parts };
  });
  return concessions.has('no-pictures') ? tailored.map(withoutPictures) : tailored;
}
