import type { Change } from '../code/change.ts';
import { parseTarget, referenceKey } from '../code/target.ts';
import { Refusal } from '../support/errors.ts';
import { HeldEdits } from '../sync/held-edits.ts';
import type { Call } from '../workspace/call.ts';
import { Repository } from '../workspace/repository.ts';

interface Arguments {
  image?: string;
  repository?: string;
  packages?: string[];
  target: string;
  keep: 'image' | 'file';
}

const FORESEERS = new Map<string, (args: Arguments, call: Call) => Promise<Change[]>>([
  [
    'commit',
    async ({ repository, image, packages }, call) => (await Repository.open(call, repository, image)).changes(packages),
  ],
  ['resolve', fromDroppedToKept],
]);

/** The diff to show for a tool that decides about code, but commits no change set of its own making. */
export async function foreseenChanges(tool: string, args: Record<string, unknown>, call: Call): Promise<Change[]> {
  try {
    return (await FORESEERS.get(tool)?.(args as unknown as Arguments, call)) ?? [];
  } catch (error) {
    // The tool names the cause when it runs.
    if (error instanceof Refusal) return [];
    throw error;
  }
}

async function fromDroppedToKept({ target: text, keep, image }: Arguments, call: Call): Promise<Change[]> {
  const target = parseTarget(text);
  const wanted = referenceKey(
    target.kind === 'method' ? target : { kind: target.isPackage ? 'package' : 'class', name: target.name },
  );
  const checkout = await call.workspace.checkout();
  return new HeldEdits(call.image(image).folder).conflicts.flatMap(({ key, image: inImage }) => {
    const inFile = checkout.definition(key) ?? null;
    if ((key !== wanted && key.split(/ class>>|>>/)[0] !== wanted) || (!inFile && !inImage)) return [];
    return keep === 'image' ? { before: inFile, after: inImage } : { before: inImage, after: inFile };
  });
}
