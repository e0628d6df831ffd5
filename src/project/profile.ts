import { join } from 'node:path';
import * as z from 'zod';
import { homeDirectory } from '../launcher/home.ts';
import { Refusal } from '../support/errors.ts';
import { readStored, writeStored } from '../support/json-file.ts';
import { withLock } from '../support/lock.ts';

const FORMAT = 1;

const words = z.string().min(1).max(200);

/** Who the user is. It holds for all of their projects, and is in none of them. */
export const profileSchema = z.object({ name: words, organisation: words, experience: words }).partial();

export type Profile = z.infer<typeof profileSchema>;

export function profileFile(home = homeDirectory()): string {
  return join(home, 'user.json');
}

export function readProfile(home?: string): Profile {
  const file = profileFile(home);
  const { data, error } = profileSchema.loose().safeParse(readStored(file, FORMAT) ?? {});
  if (data) return data;
  throw new Refusal(`${file}: ${z.prettifyError(error).replace(/\s+/g, ' ')}. Mend the file, or move it away.`);
}

/** An undefined value removes its field. */
export function changeProfile(fields: Profile): Promise<void> {
  return withLock(profileFile(), () => writeStored(profileFile(), FORMAT, { ...readProfile(), ...fields }));
}
