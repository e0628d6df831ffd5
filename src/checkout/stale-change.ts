import { Refusal } from '../support/errors.ts';

const KEYS_SHOWN = 5;

/** The files no longer hold the definitions that some changes started from. */
export class StaleChange extends Refusal {
  override name = 'StaleChange';
  readonly keys: string[];

  constructor(keys: string[]) {
    const more = keys.length > KEYS_SHOWN ? ` and ${keys.length - KEYS_SHOWN} more` : '';
    super(
      `The files changed under this edit, so nothing was written: ${keys.slice(0, KEYS_SHOWN).join(', ')}${more}. ` +
        'Read the code again, then repeat the edit.',
    );
    this.keys = keys;
  }
}
