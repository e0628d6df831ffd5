import type { Failure } from '../bridge/operations.ts';
import type { ImageFolder } from '../images/image-folder.ts';
import { digest } from '../support/digest.ts';
import { Refusal } from '../support/errors.ts';

/** The VM ended, or stopped answering, while the keeper was changing it. */
export class ImageLost extends Refusal {
  /** From outside, so perhaps through no fault of the work in hand. */
  readonly isKilled: boolean;

  constructor(failure: Failure) {
    super([failure.message, failure.output].filter(Boolean).join('\n'));
    this.isKilled = failure.isKilled ?? false;
  }
}

export function digestOf(value: unknown): string {
  return digest(JSON.stringify(value), 16);
}

/**
 * Finds and remembers the changes that take the image down. After a batch has done so, the next start is `careful`:
 * it applies the parts one at a time, so that the one at fault is known and can be left out.
 */
export class Quarantine {
  careful = false;
  /** Grows each time that something is learnt, which is what makes another start worth trying. */
  lessons = 0;
  readonly #folder: ImageFolder;
  readonly #suspects: Set<string>;
  readonly #killedDuring = new Set<string>();

  constructor(folder: ImageFolder) {
    this.#folder = folder;
    this.#suspects = new Set(folder.state?.setAside);
  }

  has(suspect: string): boolean {
    return this.#suspects.has(suspect);
  }

  /** Runs work that stands for one suspect, or with none named, for a batch of them. */
  async watch<T>(suspect: string | undefined, work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      if (error instanceof ImageLost) this.#learn(suspect, error);
      throw error;
    }
  }

  /** Only a start can prove a suspect guilty: at any other time, something else may have ended the VM. */
  #learn(suspect: string | undefined, { isKilled }: ImageLost): void {
    if (!this.careful) this.careful = true;
    else if (!suspect) return;
    else if (isKilled && !this.#killedDuring.has(suspect)) this.#killedDuring.add(suspect);
    else this.#folder.update({ setAside: [...this.#suspects.add(suspect)] });
    this.lessons++;
  }
}
