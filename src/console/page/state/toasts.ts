import { messageOf } from '../../../support/errors.ts';
import { Store } from './store.ts';

const GOOD_NEWS_MS = 5000;
const KEPT = 3;

export interface Toast {
  id: number;
  text: string;
  tone: 'good' | 'bad';
}

export const toasts = new Store<Toast[]>([]);
let made = 0;

/** Bad news stays until it is dismissed. */
export function toast(text: string, tone: Toast['tone']): void {
  const id = ++made;
  toasts.set([...toasts.value.filter((each) => each.text !== text), { id, text, tone }].slice(-KEPT));
  if (tone === 'good') setTimeout(() => dismiss(id), GOOD_NEWS_MS);
}

export function complain(error: unknown): void {
  toast(messageOf(error), 'bad');
}

export function dismiss(id: number): void {
  toasts.set(toasts.value.filter((each) => each.id !== id));
}
