import { hash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Context, LayerReport } from '../context/layer.ts';
import { CONTEXT_LIMIT, renderContext } from '../context/text.ts';
import type { Project } from '../project/project.ts';
import type { HookInput } from './input.ts';
import { Transcript } from './transcript.ts';

const FORMAT = 1;
const KEPT_MS = 30 * 24 * 3_600_000;
/** How Claude Code and Codex log it. Inside a message, the quotes would be escaped. */
const COMPACTION = /"subtype": ?"compact_boundary"|"type": ?"compacted"/;
/** A chat that has grown by this much has been compacted, whatever its log says. */
const LONGEST_STRETCH = 32 * 2 ** 20;

/** A cache: without it, the layers are only sent once more. */
interface Sent {
  version: number;
  /** By layer name, digests of what the model has been told. */
  marks: Record<string, string[]>;
  transcriptSize: number;
}

/** What one chat in a host has been told. A chat with no id is told everything, each time. */
export class HostSession {
  readonly #input: HookInput;
  readonly #file: string | undefined;
  readonly #sent: Sent | undefined;

  constructor(project: Project, input: HookInput) {
    this.#input = input;
    this.#file = input.session_id && join(project.stateDirectory, 'host-sessions', `${digest(input.session_id)}.json`);
    this.#sent = this.#file ? read(this.#file) : undefined;
  }

  get isKnown(): boolean {
    return this.#sent !== undefined;
  }

  /** The text of the layers that are new to the chat, which from now on count as told. */
  takeNews({ layers }: Context): string | undefined {
    const transcript = new Transcript(this.#input.transcript_path);
    const told = this.#sent && !this.#wasCompacted(this.#sent, transcript) ? this.#sent.marks : {};
    const shown = layers.filter(({ text }) => text !== '');
    const news = shown.filter((layer) => marksOf(layer).some((mark) => !told[layer.name]?.includes(mark)));
    const marks = Object.fromEntries(shown.map((layer) => [layer.name, marksOf(layer)]));
    // A memory that has been told stays true while the chat turns to other things.
    if (told.memory) marks.memory = [...new Set([...told.memory, ...(marks.memory ?? [])])];
    this.#save({ version: FORMAT, marks, transcriptSize: transcript.size });
    const gone = layers.filter(({ name }) => told[name] && !marks[name]);
    if (news.length + gone.length === 0) return undefined;
    const texts = news.map(({ text }) => text);
    const unchanged = shown.filter((layer) => !news.includes(layer));
    const text = renderContext([...texts, remark('Unchanged', unchanged), remark('No longer holds', gone)]);
    return text.length <= CONTEXT_LIMIT ? text : renderContext(texts);
  }

  /** The chat has lost what it was told, but is still about Pharo. */
  startOver(): void {
    if (this.#sent) this.#save({ ...this.#sent, marks: {} });
  }

  #wasCompacted({ transcriptSize }: Sent, transcript: Transcript): boolean {
    const { hook_event_name: event, source } = this.#input;
    if (event === 'SessionStart' && source !== 'resume') return true;
    const growth = transcript.size - transcriptSize;
    return growth < 0 || growth > LONGEST_STRETCH || COMPACTION.test(transcript.textFrom(transcriptSize));
  }

  #save(sent: Sent): void {
    if (!this.#file || JSON.stringify(sent) === JSON.stringify(this.#sent)) return;
    try {
      if (!this.#sent) prepare(dirname(this.#file));
      writeFileSync(this.#file, JSON.stringify(sent));
    } catch {
      // A host's sandbox may forbid the write. The model still gets its context.
    }
  }
}

function marksOf({ name, text }: LayerReport): string[] {
  if (name === 'memory') return text.split('\n').map(digest);
  // The clock moves on between any two prompts. Only a new day is news.
  return [digest(name === 'environment' ? text.replace(/ \d\d:\d\d /, ' ') : text)];
}

function remark(words: string, layers: LayerReport[]): string {
  return layers.length > 0 ? `[${words}: ${layers.map(({ title }) => title).join(', ')}]` : '';
}

function digest(text: string): string {
  return hash('sha256', text).slice(0, 16);
}

function read(file: string): Sent | undefined {
  try {
    const sent: Sent = JSON.parse(readFileSync(file, 'utf8'));
    return sent.version === FORMAT && sent.marks ? sent : undefined;
  } catch {
    return undefined;
  }
}

/** Makes the folder, and clears out the chats that have long been over. */
function prepare(folder: string): void {
  mkdirSync(folder, { recursive: true });
  for (const file of readdirSync(folder).map((name) => join(folder, name)))
    if (Date.now() - statSync(file).mtimeMs > KEPT_MS) rmSync(file, { force: true });
}
