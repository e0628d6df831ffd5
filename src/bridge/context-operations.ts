/** What a person at the image would see. */
export interface ImageView {
  /** Their titles, the frontmost first. */
  windows: string[];
  focused: string | null;
  /** The latest that Epicea has logged, newest first. */
  changes: { key: string; verb: 'added' | 'changed' | 'removed' }[];
  /** Names Epicea's newest entry. */
  head: string | null;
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
  /** Changes up to the entry `since` are left out. */
  view: [{ since?: string | null }, ImageView];
  contextLayer: [{ name: string; question: string }, { title: string; isEnabled: boolean; lines: string[] }];
  /** Ends the wait of `AgentContext>>promptFor:`. */
  deliverContext: [{ ticket: number; text: string }, true];
}
