/** Who makes a tool call. */
export interface Caller {
  door: 'cli' | 'mcp' | 'chat' | 'console' | 'hook';
  /** An MCP client's name, or a chat's model. */
  client?: string;
  /** For a transient chat, and for the console's own looking. */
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
