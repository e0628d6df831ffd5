/** An expected failure. Its message names the cause and the next step, and is shown as it is. */
export class Refusal extends Error {
  override name = 'Refusal';
}

/** A call that was malformed, such as one with an unknown argument. The CLI exits with status 2. */
export class UsageError extends Refusal {
  override name = 'UsageError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `errno` name of a system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}
