import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** A folder of text files that we alone write. A report with nothing to say has no file. */
export class ReportFolder {
  readonly #path: string;

  constructor(path: string) {
    this.#path = path;
  }

  write(subject: string, text: string): void {
    const path = join(this.#path, fileNameOf(subject));
    mkdirSync(this.#path, { recursive: true });
    if (text === '') rmSync(path, { force: true });
    else if (!existsSync(path) || readFileSync(path, 'utf8') !== `${text}\n`) writeFileSync(path, `${text}\n`);
  }

  /** Removes the reports on any other subject. */
  keepOnly(subjects: Iterable<string>): void {
    const kept = new Set([...subjects].map(fileNameOf));
    mkdirSync(this.#path, { recursive: true });
    for (const name of readdirSync(this.#path))
      if (name.endsWith('.txt') && !kept.has(name)) rmSync(join(this.#path, name));
  }

  replaceAll(reports: Map<string, string>): void {
    this.keepOnly(reports.keys());
    for (const [subject, text] of reports) this.write(subject, text);
  }
}

function fileNameOf(subject: string): string {
  return `${subject
    .replace(/[^\p{L}\d_.-]+/gu, '_')
    .replace(/^\./, '_')
    .slice(-100)}.txt`;
}
