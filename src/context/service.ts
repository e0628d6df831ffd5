import type { Keeper } from '../keeper/keeper.ts';
import type { Handlers } from '../keeper/protocol.ts';
import { messageOf } from '../support/errors.ts';
import { askedInImage, buildInKeeper, noteStart } from './in-keeper.ts';
import type { Context, ContextRequest } from './layer.ts';
import { type Filter, memoryStore, type Recalled } from './memory/store.ts';
import { defaultFolder } from './without-keeper.ts';

/** Indexing the memories waits until the calls that started the image have had their turn. */
const WARM_UP_MS = 1000;

export interface ContextRequests {
  /** With `ifDefault`, only the default image's keeper answers, so that the hook need not read the config. */
  context: [ContextRequest & { ifDefault?: boolean }, Context | undefined];
  /** Searches the keeper's index, which is warm. */
  recall: [Filter & { question: string; limit: number }, Recalled];
}

declare module '../keeper/protocol.ts' {
  interface Requests extends ContextRequests {}
}

export function contextService(keeper: Keeper): Handlers<ContextRequests> {
  const { launch, folder } = keeper.parts;
  const memories = memoryStore(launch.project);
  const note = (error: unknown): void => keeper.log.note(`For the context: ${messageOf(error)}`);
  keeper.signals.once('connected', () =>
    setTimeout(() => memories.recall('', { limit: 0 }).catch(note), WARM_UP_MS).unref(),
  );
  keeper.signals.on('connected', () => noteStart(keeper).catch(note));
  keeper.signals.on('image:context', (asked) => askedInImage(keeper, asked).catch(note));
  return {
    context: async ({ ifDefault, ...request }) =>
      ifDefault && defaultFolder(launch.project).id !== folder.id ? undefined : buildInKeeper(keeper, request),
    recall: ({ question, ...options }) => memories.recall(question, options),
  };
}
