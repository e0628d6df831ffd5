import { UsageError } from './errors.ts';

/** All of standard input. One that is past the limit, or never ends, is refused without being read to its end. */
export async function readStandardInput(limitBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    if (size > limitBytes)
      throw new UsageError(`Standard input is longer than the limit of ${limitBytes / 2 ** 20} MB. Send it in parts.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
