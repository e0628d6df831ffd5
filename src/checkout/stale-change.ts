import { Refusal } from '../support/errors.ts';
import { listSome } from '../support/text.ts';

/** The files no longer hold the definitions that some changes started from. */
export class StaleChange extends Refusal {
  override name = 'StaleChange';
  readonly keys: string[];

  constructor(keys: string[]) {
    super(
      `The files changed under this edit, so nothing was written: ${listSome(keys)}. ` +
        'Read the code again, then repeat the edit.',
    );
    this.keys = keys;
  }
}
