/** What a person at the image would see. */
export interface ImageView {
  /** Their titles, the frontmost first. */
  windows: string[];
  focused: string | null;
  /** The latest that Epicea has logged, newest first. Times are in milliseconds since 1970. */
  changes: { key: string; verb: 'added' | 'changed' | 'removed'; time: number }[];
  /** The last run that SUnit's own tools recorded, which ours are not. */
  tests: { time: number; passed: number; failed: string[] } | null;
  /** Those of Iceberg's that have a local clone. */
  repositories: { name: string; location: string; modified: string[] }[];
  /** The names of the subclasses of AgentContextLayer. */
  layers: string[];
  /** Why a part is empty. */
  faults: string[];
}

export interface ContextOperations {
  /** Changes before the time `since` are left out. */
  view: [{ since: number }, ImageView];
  contextLayer: [{ name: string; question: string }, { title: string; isEnabled: boolean; lines: string[] }];
  /** Ends the wait of `AgentContext>>promptFor:`. */
  deliverContext: [{ ticket: number; text: string }, true];
}
