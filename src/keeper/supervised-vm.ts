import { setTimeout as sleep } from 'node:timers/promises';
import { type BridgeChannel, BridgeConnection, type BridgeListener } from '../bridge/connection.ts';
import type { Failure } from '../bridge/operations.ts';
import { explainVmFailure } from '../launcher/vm-failure.ts';
import { Refusal } from '../support/errors.ts';
import { indent, lines } from '../support/text.ts';
import { openDialIn } from './dial-in.ts';
import type { VmLog } from './vm-log.ts';
import { describeExit, type VmCommand, type VmExit, VmProcess } from './vm-process.ts';

const DIAL_WAIT_MS = 45_000;

export interface Supervision extends Pick<BridgeListener, 'onEvent'> {
  command: VmCommand;
  log: VmLog;
  dialWaitMs?: number;
}

/** The VM never got as far as dialling out. */
export class StartFailure extends Refusal {}

/** A VM with its bridge connected. Whatever becomes of either, each request gets an answer that says what. */
export class SupervisedVm {
  /** Settles with how the VM ended, once every waiting request has been told. */
  readonly ended: Promise<Failure>;
  readonly bridge: BridgeConnection;
  readonly process: VmProcess;
  readonly #hasWindow: boolean;
  #verdict: Promise<Failure> | undefined;

  static async start({ command, log, onEvent, dialWaitMs = DIAL_WAIT_MS }: Supervision): Promise<SupervisedVm> {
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
    const outcome = await Promise.race([connection, vmProcess.exited, sleep(dialWaitMs, undefined, { ref: false })]);
    if (outcome instanceof SupervisedVm) return outcome;
    dialIn.close();
    await vmProcess.kill();
    throw new StartFailure(describeStartFailure(vmProcess.lastOutput, outcome, dialWaitMs));
  }

  private constructor(
    vmProcess: VmProcess,
    channel: BridgeChannel,
    onEvent: Supervision['onEvent'],
    hasWindow: boolean,
  ) {
    this.process = vmProcess;
    this.#hasWindow = hasWindow;
    this.bridge = new BridgeConnection(channel, { onEvent, onSilence: () => this.#giveUp() });
    const closed = new Promise((resolve) => channel.socket.once('close', resolve));
    // The pause lets a VM that is exiting say how. One that runs on without its bridge is of no more use to us.
    const cutOff = closed.then(() => sleep(1000, undefined, { ref: false }));
    this.ended = Promise.race([vmProcess.exited, cutOff]).then(async (exit) => {
      if (!exit && !hasWindow) await vmProcess.kill();
      await Promise.race([closed, sleep(200)]);
      const failure = (await this.#verdict) ?? describeDeath(vmProcess.lastOutput, exit);
      this.bridge.end(failure);
      return failure;
    });
  }

  async #giveUp(): Promise<Failure> {
    if (this.#hasWindow) {
      const message =
        'The image is busy and cannot be interrupted. It has a window, so it is left running: ' +
        'interrupt it there (Ctrl+. or Cmd+.), or end it with image_stop and save false.';
      return { kind: 'busy', message, output: await this.process.activeStack() };
    }
    const message =
      'The image could not be interrupted (a loop at the highest priority, or a blocking foreign call), so it was ended.';
    this.#verdict ??= this.process.activeStack().then((output) => ({ kind: 'hung', message, output }));
    await this.#verdict;
    await this.process.kill();
    return this.ended;
  }
}

function describeDeath(output: string, exit: VmExit | undefined): Failure {
  if (!exit) return { kind: 'died', message: 'The image closed its connection to the keeper.' };
  const ranOut = /out of memory|could not allocate|no room in eden|OutOfMemory/i.test(output);
  const cause = ranOut ? ' It ran out of memory; memoryLimitMb in the config sets the cap.' : '';
  const isQuiet = exit.code === 0 || exit.signal === 'SIGKILL' || ranOut;
  return { kind: 'died', message: `The VM ${describeExit(exit)}.${cause}`, output: isQuiet ? undefined : output };
}

function describeStartFailure(output: string, exit: VmExit | undefined, waitedMs: number): string {
  const what = exit
    ? `${describeExit(exit)} before the image was ready`
    : `gave no sign of life in ${waitedMs / 1000} s`;
  return lines(
    `The VM ${what}.`,
    output && `Its last output:\n${indent(output)}`,
    (exit && explainVmFailure(output, exit)) ??
      'The image may be damaged, or made for another VM. Try `pharo-agent doctor`, or `pharo-agent image reset` for a fresh copy.',
  );
}
