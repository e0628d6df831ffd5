import type { MethodDefinition } from '../code/definition.ts';
import { parseTarget, referenceName } from '../code/target.ts';
import { recall } from '../images/test-memory.ts';
import { LATE, within } from '../support/deadline.ts';
import { Refusal, UsageError } from '../support/errors.ts';
import { type Pace, pacer } from '../support/pace.ts';
import { lines } from '../support/text.ts';
import { parseArguments } from '../tools/arguments.ts';
import { resolveOwner } from '../tools/browse/listing.ts';
import { findTool } from '../tools/catalog.ts';
import { describeError } from '../tools/pipeline.ts';
import { renderSource, type Tool } from '../tools/tool.ts';
import { Call } from '../workspace/call.ts';
import type { CodeBase } from '../workspace/code-base.ts';
import { isInProject, resolveTarget } from '../workspace/targets.ts';

/** An image that is silent for this long is starting or stuck, and the checkout answers in its place. */
const IMAGE_WAIT_MS = 3000;
export const FACT_SECONDS = 10;

/** What a tool had to say, before it is fitted into a prompt. */
export interface Fact {
  title?: string;
  text: string;
  /** The tool that shows what a cut leaves out. */
  tool: string;
}

interface Finding<Result> {
  result: Result;
  text: string;
}

type Arguments = Record<string, unknown>;

/** The questions that one prompt, completion or resource puts to the tools. It starts no image. */
export class Inquiry {
  readonly #call: Call;
  readonly codeBase: CodeBase;
  readonly pace: Pace;
  readonly #isImageBusy: boolean;

  static async open(call: Call): Promise<Inquiry> {
    const codeBase = await within(IMAGE_WAIT_MS, call.codeBase(undefined, { mayOvertakeLoad: true }));
    if (codeBase !== LATE) return new Inquiry(call, codeBase, !codeBase.live && call.image().isUp);
    return new Inquiry(call, await call.checkoutAlone(), true);
  }

  private constructor(call: Call, codeBase: CodeBase, isImageBusy: boolean) {
    this.#call = call;
    this.codeBase = codeBase;
    this.pace = pacer(call.signal);
    this.#isImageBusy = isImageBusy;
  }

  get canRunTests(): boolean {
    return !this.#call.workspace.options.readOnly && (this.codeBase.live?.capabilities.includes('test') ?? false);
  }

  /** What a reader has to know of facts that no image gave. */
  get caveat(): string | false {
    const why = this.#isImageBusy ? 'The image is busy' : 'No image is running';
    return !this.codeBase.live && `${why}, so these facts are from the files alone.`;
  }

  /** Runs a tool, with no limit on its answer, and passes its refusal on. */
  async ask<Result>(name: string, given: Arguments): Promise<Finding<Result>> {
    const tool = await findTool(this.#call, name);
    const args = parseArguments(tool, given);
    const { live } = this.codeBase;
    let result = await this.#run(tool, args, live ? Call : CheckoutCall);
    // Reading overtakes the code that an image runs, but critiques wait for it.
    const isFromFiles = result === LATE && live && tool.effect === 'reads';
    if (isFromFiles) result = await this.#run(tool, args, CheckoutCall);
    if (result === LATE) throw new Refusal(`${name} took more than ${FACT_SECONDS} seconds.`);
    const text = lines(
      isFromFiles && 'The image is busy, so this is from the files.',
      withoutSource(tool.render(result, args), result),
    );
    return { result: result as Result, text };
  }

  async #run(tool: Tool, args: Arguments, Kind: typeof Call): Promise<unknown> {
    const { workspace, signal, onProgress } = this.#call;
    const deadline = new AbortController();
    const call = new Kind(workspace, { signal: AbortSignal.any([deadline.signal, signal ?? []].flat()), onProgress });
    const result = await within(FACT_SECONDS * 1000, tool.run(args, call));
    if (result === LATE) deadline.abort();
    for (const notice of call.notices) this.#call.notify(notice);
    return result;
  }

  /** For a question that has a second-best answer. */
  attempt<Result>(tool: string, args: Arguments): Promise<Finding<Result> | undefined> {
    return this.ask<Result>(tool, args).catch((error: unknown) => {
      this.#call.signal?.throwIfAborted();
      if (error instanceof Refusal) return undefined;
      throw error;
    });
  }

  /** A prompt is worth having without one of its facts, so a failure only takes that fact's place. */
  async fact(title: string, tool: string, args: Arguments = {}): Promise<Fact> {
    try {
      return { title, tool, text: (await this.ask(tool, args)).text };
    } catch (error) {
      this.#call.signal?.throwIfAborted();
      return { title, tool, text: `Not available: ${describeError(error, undefined)}` };
    }
  }

  /** The tests that failed when they last ran, and are still there. */
  failingTests(): string[] {
    return recall(this.#call.image().folder).failing.filter((each) => isInProject(this.codeBase, each));
  }

  async target(text: string): Promise<string> {
    return referenceName(await resolveTarget(await this.#codeBaseFor(text), text));
  }

  async className(text: string): Promise<string> {
    return (await resolveOwner(await this.#codeBaseFor(text), text)).className;
  }

  /** The method that a class runs for a selector, which may be inherited. */
  async method(className: string, selector: string): Promise<MethodDefinition> {
    if (parseTarget(className).kind === 'method') throw new UsageError(`${className} is a method. Name its class.`);
    const text = `${className}>>${selector}`;
    const codeBase = await this.#codeBaseFor(text);
    const reference = await resolveTarget(codeBase, text);
    return ((await codeBase.lookUp(reference as MethodDefinition)) as { method: MethodDefinition }).method;
  }

  async #codeBaseFor(target: string): Promise<CodeBase> {
    return isInProject(this.codeBase, target) ? this.codeBase : this.#call.withLibraries(this.codeBase);
  }
}

class CheckoutCall extends Call {
  override codeBase(): Promise<CodeBase> {
    return this.checkoutAlone();
  }
}

/** A prompt says once where its facts are from. */
function withoutSource(text: string, result: unknown): string {
  const source = renderSource({ isLive: false, libraries: Object(result).libraries ?? [] }) as string;
  return text.endsWith(source) ? text.slice(0, -source.length).trimEnd() : text;
}
