/** The key under which the browser keeps a chat's unsent message. A new chat's id is empty. */
export function draftKey(id: string): string {
  return `draft ${id}`;
}

/** The chat that was last open, whose next message the Context view shows. */
export const LAST_CHAT = 'last chat';
