/** Who makes a tool call. */
export interface Caller {
  door: 'cli' | 'mcp' | 'chat' | 'console' | 'hook';
  /** An MCP client's name, or a chat's model. */
  client?: string;
  /** Its arguments and answers stay out of the activity log. */
  isPrivate?: boolean;
  /** The call is nobody's work, such as the console's own looking, and is not logged at all. */
  isUnlogged?: boolean;
}

const COMMAND_DOORS = ['mcp', 'chat', 'console', 'hook'] as const;

let usual: Caller = { door: COMMAND_DOORS.find((door) => door === process.argv[2]) ?? 'cli' };

/** Names the maker of every call in this process that does not name its own. */
export function identify(caller: Caller): void {
  usual = caller;
}

export function usualCaller(): Caller {
  return usual;
}
