import { Refusal } from '../support/errors.ts';

/** Each further try takes another save that lands between a refresh and its reading. */
const ATTEMPTS = 20;

/** A file broke, went or lost a method between a refresh and its reading. */
export class FilesMovedOn extends Refusal {
  constructor(subject: string) {
    super(`${subject} changed while it was being read. Try again.`);
  }
}

/** Runs `read` again where it throws FilesMovedOn. Give `refresh` where `read` does not begin with one. */
export async function despiteSaves<T>(read: () => Promise<T>, refresh?: () => Promise<void>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof FilesMovedOn) || attempt === ATTEMPTS) throw error;
      await refresh?.();
    }
  }
}
