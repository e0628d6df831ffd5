export type ExtensionOperations = Record<never, never>;
