export interface Usage {
  memoryBytes: number;
  startedAt: number;
}

/** Undefined where there is no such process. */
export async function usageOf(pid: number): Promise<Usage | undefined> {
  const { default: pidusage } = await import('pidusage');
  try {
    const { memory, elapsed } = await pidusage(pid);
    return memory > 0 ? { memoryBytes: memory, startedAt: Date.now() - elapsed } : undefined;
  } catch {
    return undefined;
  } finally {
    pidusage.clear();
  }
}
