import { type AsyncCompleter, createInterface, emitKeypressEvents, type Key } from 'node:readline';
import { PassThrough } from 'node:stream';
import { count, toLf } from '../../support/text.ts';
import { printable } from './style.ts';

const MARK_PASTES = '\x1b[?2004h';
const STOP_MARKING_PASTES = '\x1b[?2004l';
const PASTE_GAP_MS = 30;

interface Reading {
  /** Newest first. The line that is read joins it. */
  history?: string[];
  complete?(line: string): Promise<string[]>;
}

/**
 * The terminal's keys. They reach the line editor only while a line is wanted, so nothing that was typed during an
 * answer can approve a change. A paste of several lines is held back, and stands in the line as a short label.
 */
export class Keyboard {
  /** For Ctrl-C or Escape while no line is being read. */
  onInterrupt: (key: 'control-c' | 'escape') => void = () => {};
  readonly #pastes = new Map<string, string>();
  #editor: ReturnType<typeof createInterface> | undefined;
  #paste: string | undefined;
  #unmarkedEnd: NodeJS.Timeout | undefined;

  constructor() {
    process.stdin.on('data', (chunk) => this.#noticeUnmarkedPaste(String(chunk)));
    emitKeypressEvents(process.stdin);
    process.stdin.on('keypress', (text, key) => this.#press(text, key));
    process.stdin.once('end', () => this.#editor?.close());
    this.#take();
    process.once('exit', () => process.stderr.write(STOP_MARKING_PASTES));
    process.on('SIGCONT', () => this.#take());
  }

  /** Undefined for Ctrl-D, or for Ctrl-C on an empty line. A backslash at the end of a line goes on to another. */
  async read(prompt: string, reading: Reading = {}): Promise<string | undefined> {
    const typed = await this.#readLine(prompt, reading);
    if (typed === undefined) return undefined;
    const line = typed.replace(/\[paste \d+: [^\]]+\]/g, (label) => this.#pastes.get(label) ?? label);
    if (!typed.endsWith('\\')) return line;
    const rest = await this.read('  ');
    return rest === undefined ? '' : `${line.slice(0, -1)}\n${rest}`;
  }

  close(): void {
    this.#editor?.close();
    process.stdin.setRawMode(false).pause();
  }

  #take(): void {
    process.stdin.setRawMode(true);
    process.stderr.write(MARK_PASTES);
  }

  #readLine(prompt: string, { history = [], complete }: Reading): Promise<string | undefined> {
    const editor = createInterface({
      input: new PassThrough(),
      output: process.stderr,
      terminal: true,
      prompt,
      history,
      historySize: 1000,
      completer: complete && completerFor(complete),
    });
    this.#editor = editor;
    editor.prompt();
    return new Promise((resolve) => {
      let typed: string | undefined;
      editor.on('SIGINT', () => {
        if (editor.line !== '') typed = '';
        editor.close();
      });
      editor.on('SIGTSTP', () => this.#suspend());
      editor.once('line', (line) => {
        typed = line;
        editor.close();
      });
      editor.once('close', () => {
        this.#editor = undefined;
        if (typed === undefined || editor.line !== '') process.stderr.write('\n');
        resolve(typed);
      });
    });
  }

  #suspend(): void {
    process.stdin.setRawMode(false);
    process.stderr.write(STOP_MARKING_PASTES);
    process.once('SIGCONT', () => this.#editor?.prompt(true));
    process.kill(process.pid, 'SIGTSTP');
  }

  /** Not every terminal marks a paste, but nobody types two lines at one stroke. */
  #noticeUnmarkedPaste(chunk: string): void {
    const isPaste = this.#paste === undefined && !chunk.includes('\x1b') && /[\r\n][^\r\n]/.test(chunk);
    if (isPaste) this.#paste = '';
    if (!isPaste && !this.#unmarkedEnd) return;
    clearTimeout(this.#unmarkedEnd);
    this.#unmarkedEnd = setTimeout(() => this.#endPaste(), PASTE_GAP_MS);
  }

  #press(text: string | undefined, key: Key): void {
    if (key.name === 'paste-start') this.#paste = '';
    else if (key.name === 'paste-end') this.#endPaste();
    else if (this.#paste !== undefined) this.#paste += key.sequence ?? '';
    else if (this.#editor) this.#editor.write(text ?? null, key);
    else if (key.ctrl && key.name === 'c') this.onInterrupt('control-c');
    else if (key.name === 'escape') this.onInterrupt('escape');
  }

  #endPaste(): void {
    const text = toLf(this.#paste ?? '').replace(/\n+$/, '');
    this.#paste = undefined;
    this.#unmarkedEnd = undefined;
    const lineCount = text.split('\n').length;
    if (lineCount === 1 && text.length < 1000) return void this.#editor?.write(printable(text).replaceAll('\t', ' '));
    const label = `[paste ${this.#pastes.size + 1}: ${count(lineCount, 'line')}]`;
    this.#pastes.set(label, `\n${text}\n`);
    this.#editor?.write(label);
  }
}

/** The editor lists what it is given, so it gets only the last word of each line. */
function completerFor(complete: NonNullable<Reading['complete']>): AsyncCompleter {
  return (line, done) => {
    const start = line.lastIndexOf(' ') + 1;
    complete(line).then((candidates) => {
      const fitting = candidates.filter((each) => each.startsWith(line)).slice(0, 100);
      done(null, [fitting.map((each) => printable(each.slice(start))), line.slice(start)]);
    }, done);
  };
}
