export type ContextOperations = Record<never, never>;
