import type { Live } from './open-chat.ts';

export type Topic = 'calls' | 'journal' | 'code' | 'images' | 'jobs' | 'chats' | 'context';

/** For each topic, a text that changes when its facts may have. The page then asks for them again. */
export type Stamps = Partial<Record<Topic, string>>;

/** What the server tells an open page, one line of JSON each. */
export type News =
  | { type: 'hello'; edition: string }
  | { type: 'stamps'; stamps: Stamps }
  | { type: 'chat'; id: string; live: Live | undefined };

export type Listener = (news: News) => void;
