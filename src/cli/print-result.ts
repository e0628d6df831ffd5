/** Prints what a command that is no tool has done, in the two forms that tools have. */
export function printResult(json: boolean | undefined, facts: object, text: string): void {
  process.stdout.write(`${json ? JSON.stringify({ outcome: 'done', ...facts }, null, 2) : text}\n`);
}
