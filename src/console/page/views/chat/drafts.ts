/** The key under which the browser keeps a chat's unsent message. A new chat's id is empty. */
export function draftKey(id: string): string {
  return `draft ${id}`;
}

/** The chat that was last open, whose next message the Context view shows. */
export const LAST_CHAT = 'last chat';

export function moveDraft(from: string, to: string): void {
  const texts = [to, from].flatMap((id) => localStorage.getItem(draftKey(id)) ?? []);
  localStorage.removeItem(draftKey(from));
  if (texts.length > 0) localStorage.setItem(draftKey(to), texts.join('\n\n'));
}
