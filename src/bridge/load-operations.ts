export interface LoadOperations {
  load: [
    {
      name: string;
      repository: string;
      groups: string[];
      /** Metacello URLs, by baseline name. */
      clones: Record<string, string>;
      onConflict?: 'keep' | 'replace';
    },
    { isComplete?: true; conflicts: string[]; packages: string[] },
  ];
  registerRepository: [{ location: string; clean: string[] }, string];
}
