import { setTimeout as sleep } from 'node:timers/promises';
import { type BridgeChannel, BridgeConnection, type BridgeListener } from '../bridge/connection.ts';
import type { Failure } from '../bridge/operations.ts';
import { explainVmFailure } from '../launcher/vm-failure.ts';
import { Refusal } from '../support/errors.ts';
import { indent, lines } from '../support/text.ts';
import { openDialIn } from './dial-in.ts';
import type { VmLog } from './vm-log.ts';
import type { VmOutput } from './vm-output.ts';
import { describeExit, type VmCommand, type VmExit, VmProcess } from './vm-process.ts';

const DIAL_WAIT_MS = 45_000;

const BUSY =
  'The image is busy and cannot be interrupted. It has a window, so it is left running: ' +
  'interrupt it there (Ctrl+. or Cmd+.), or end it with image_stop and save false.';
const HUNG =
  'The image could not be interrupted (a loop at the highest priority, or a blocking foreign call), so it was ended.';
export const MAY_BE_DAMAGED =
  'The image may be damaged, or made for another VM. Try `pharo-agent doctor`, or `pharo-agent image reset` for a fresh copy.';

export interface Supervision extends Pick<BridgeListener, 'onEvent'> {
  command: VmCommand;
  log: VmLog;
  dialWaitMs?: number;
  /** Gives up the wait, and ends the VM. */
  signal?: AbortSignal;
}

/** The image never got as far as answering. */
export class StartFailure extends Refusal {}

/** Someone ended the VM from outside, which says nothing about its image file. */
export class KilledAtStart extends StartFailure {}

/** A VM with its bridge connected. Whatever becomes of either, each request gets an answer that says what. */
export class SupervisedVm {
  /** Settles with how the VM ended, once every waiting request has been told. */
  readonly ended: Promise<Failure>;
  readonly bridge: BridgeConnection;
  readonly process: VmProcess;
  readonly #hasWindow: boolean;
  #verdict: Failure | undefined;

  static async start(supervision: Supervision): Promise<SupervisedVm> {
    const { command, log, onEvent, signal, dialWaitMs = DIAL_WAIT_MS } = supervision;
    let connected: (vm: SupervisedVm) => void;
    const connection = new Promise<SupervisedVm>((resolve) => {
      connected = resolve;
    });
    const dialIn = await openDialIn((channel: BridgeChannel) =>
      connected(new SupervisedVm(vmProcess, channel, onEvent, command.outlivesKeeper)),
    );
    const env = {
      ...command.env,
      PHARO_AGENT_BRIDGE_PORT: String(dialIn.port),
      PHARO_AGENT_BRIDGE_TOKEN: dialIn.token,
    };
    const vmProcess = new VmProcess({ ...command, env }, log);
    const waited = sleep(dialWaitMs, undefined, { ref: false, signal }).catch(() => undefined);
    const outcome = await Promise.race([connection, vmProcess.exited, waited]);
    if (outcome instanceof SupervisedVm) return outcome;
    dialIn.close();
    await vmProcess.kill();
    signal?.throwIfAborted();
    const message = describeStartFailure(vmProcess.output, outcome, dialWaitMs);
    throw outcome?.signal === 'SIGKILL' ? new KilledAtStart(message) : new StartFailure(message);
  }

  private constructor(
    vmProcess: VmProcess,
    channel: BridgeChannel,
    onEvent: Supervision['onEvent'],
    hasWindow: boolean,
  ) {
    this.process = vmProcess;
    this.#hasWindow = hasWindow;
    this.bridge = new BridgeConnection(channel, { onEvent, onSilence: (isAnswered) => this.#giveUp(isAnswered) });
    const closed = new Promise((resolve) => channel.socket.once('close', resolve));
    // The pause lets a VM that is exiting say how. One that runs on without its bridge is of no more use to us.
    const cutOff = closed.then(() => sleep(1000, undefined, { ref: false }));
    this.ended = Promise.race([vmProcess.exited, cutOff]).then(async (exit) => {
      if (!exit && !hasWindow) await vmProcess.kill();
      await Promise.race([closed, sleep(200)]);
      const failure = this.#verdict ?? describeDeath(vmProcess.output, exit);
      this.bridge.end(failure);
      return failure;
    });
  }

  async #giveUp(isAnswered: () => boolean): Promise<Failure | undefined> {
    // The signal that asks for the stack also ends some blocking calls, such as sleep.
    const output = await this.process.activeStack();
    if (isAnswered()) return undefined;
    if (this.#hasWindow) return { kind: 'busy', message: BUSY, output };
    this.#verdict ??= { kind: 'hung', message: HUNG, output };
    await this.process.kill();
    return this.ended;
  }
}

function describeDeath(output: VmOutput, exit: VmExit | undefined): Failure {
  if (!exit) return { kind: 'died', message: 'The image closed its connection to the keeper.' };
  const isAsked = exit.code === 0 || exit.signal === 'SIGKILL';
  const cause =
    !isAsked && output.isOutOfMemory ? ' It ran out of memory; memoryLimitMb in the config sets the cap.' : '';
  return {
    kind: 'died',
    message: `The VM ${describeExit(exit)}.${cause}`,
    isKilled: exit.signal === 'SIGKILL',
    output: isAsked ? undefined : output.stack || output.excerpt,
  };
}

function describeStartFailure({ excerpt, text }: VmOutput, exit: VmExit | undefined, waitedMs: number): string {
  const what = exit
    ? `${describeExit(exit)} before the image was ready`
    : `gave no sign of life in ${waitedMs / 1000} s`;
  return lines(
    `The VM ${what}.`,
    excerpt && `Its last output:\n${indent(excerpt)}`,
    explainVmFailure(text, exit ?? {}) ?? MAY_BE_DAMAGED,
  );
}
