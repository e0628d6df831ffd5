import type { SingleBar } from 'cli-progress';
import cliProgress from 'cli-progress';
import { describeProgress, type Progress } from '../support/progress.ts';

/** Quick work shows nothing. */
const QUIET_MS = 700;
const LINE_INTERVAL_MS = 5000;
/** A line that says nothing new only shows that the work goes on. */
const REPEAT_INTERVAL_MS = 60_000;

/** Shows progress on standard error: a bar in a terminal, and a line now and then elsewhere. */
export class ProgressDisplay {
  readonly #startedAt = Date.now();
  #bar: SingleBar | undefined;
  #printed = { text: '', at: this.#startedAt };

  show(progress: Progress): void {
    const now = Date.now();
    if (now - this.#startedAt < QUIET_MS) return;
    const text = describeProgress(progress);
    if (process.stderr.isTTY) this.#draw(progress.total ? (progress.done ?? 0) / progress.total : 0, text);
    else if (now - this.#printed.at >= (text === this.#printed.text ? REPEAT_INTERVAL_MS : LINE_INTERVAL_MS)) {
      this.#printed = { text, at: now };
      process.stderr.write(`${text}\n`);
    }
  }

  end(): void {
    this.#bar?.stop();
    this.#bar = undefined;
  }

  #draw(fraction: number, text: string): void {
    if (!this.#bar) {
      this.#bar = new cliProgress.SingleBar(
        { format: '{bar} {text}', barsize: 24, clearOnComplete: true },
        cliProgress.Presets.shades_classic,
      );
      this.#bar.start(1, fraction, { text });
    }
    this.#bar.update(fraction, { text });
  }
}
