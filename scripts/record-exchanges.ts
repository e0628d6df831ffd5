// Records what a real Pharo answers to a few requests about the example project, for the tests of a machine without one.
import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { type BridgeChannel, BridgeConnection } from '../src/bridge/connection.ts';
import type { Description, OperationName } from '../src/bridge/operations.ts';
import { folderOf } from '../src/images/declarations.ts';
import { openDialIn } from '../src/keeper/dial-in.ts';
import type { Launch } from '../src/keeper/protocol.ts';
import { placeBridge, vmCommand } from '../src/keeper/vm-command.ts';
import { VmLog } from '../src/keeper/vm-log.ts';
import { VmProcess } from '../src/keeper/vm-process.ts';
import { projectAt } from '../src/project/project.ts';
import { type Exchange, RECORDING, RECORDING_FORMAT } from '../test/recordings/recording.ts';
import { pharo } from '../test/support/pharo.ts';
import { Sandbox } from '../test/support/sandbox.ts';

const OWN = ['Shop-Core', 'Shop-Reports', 'Shop-Tests'];
const TIMEOUT_MS = 1500;

const FIXTURE = `Class { #name : 'OddTest', #superclass : 'TestCase', #package : 'Shop-Tests' }
OddTest >> testKnown [ <expectedFailure> self assert: false ]
OddTest >> testLater [ self skip: 'no till yet' ]
OddTest >> testStubborn [ [ [ Semaphore new wait ] on: Exception do: [ :e | e return ] ] repeat ]
OddTest >> testWorks [ self assert: true ]`;

const evaluate = (code: string): [OperationName, object] => ['evaluate', { code, limit: 5000 }];
const tests = (name: string, skip: number): [OperationName, object] => [
  'test',
  { references: [{ kind: 'class', name }], skip, seconds: 0.3 },
];

/** None of these asks for code or comments that are Pharo's own. */
const REQUESTS: Record<string, [OperationName, object]> = {
  value: evaluate("Transcript show: 'café'; cr; show: '😀'. 'été😀' , (2 / 3) printString"),
  longValue: evaluate('(1 to: 100000) asArray'),
  notUnderstood: evaluate('Cart new totl'),
  error: evaluate("Cart new add: (Product named: 'Tea' price: 250); discount: 20 / 0"),
  dialog: evaluate("UIManager default request: 'Coupon?'"),
  timeout: evaluate('[ true ] whileTrue'),
  failingTest: tests('CartTest', 0),
  hangingTest: tests('OddTest', 0),
  remainingTests: tests('OddTest', 3),
  critiques: [
    'critiques',
    { references: [{ kind: 'method', className: 'Receipt', side: 'instance', selector: 'text' }], deep: false },
  ],
};

/** Starts the sandbox's saved image with no keeper, since only the other end of its socket sees the bytes. */
async function record(sandbox: Sandbox, vm: string): Promise<{ description: Description; exchanges: Exchange[] }> {
  Object.assign(process.env, sandbox.env);
  const folder = folderOf(projectAt(sandbox.root), 'dev');
  const command = vmCommand({ vm, memoryLimitMb: 1024, window: false } as Launch, folder, placeBridge(folder));
  let connect: (channel: BridgeChannel) => void = () => {};
  const connected = new Promise<BridgeChannel>((resolve) => {
    connect = resolve;
  });
  const dialIn = await openDialIn(connect);
  const env = { ...command.env, PHARO_AGENT_BRIDGE_PORT: String(dialIn.port), PHARO_AGENT_BRIDGE_TOKEN: dialIn.token };
  const vmProcess = new VmProcess({ ...command, env }, new VmLog(folder.file('recording.log')));
  try {
    const channel = await Promise.race([connected, vmProcess.exited]);
    if (!('socket' in channel)) throw new Error(`The VM ended:\n${vmProcess.output.excerpt}`);
    const bridge = new BridgeConnection(channel, { onEvent() {}, onSilence: async () => ({ kind: 'hung' }) });
    const description = (await bridge.request('describe', {})).result as Description;
    const chunks: Buffer[] = [];
    channel.socket.prependListener('data', (chunk: Buffer) => chunks.push(chunk));
    const exchanges: Exchange[] = [];
    for (const [name, [op, params]] of Object.entries(REQUESTS)) {
      await bridge.request(op, params as never, { own: OWN, timeoutMs: TIMEOUT_MS });
      exchanges.push({ name, op, params, frames: framesIn(Buffer.concat(chunks.splice(0))) });
    }
    return { description, exchanges };
  } finally {
    dialIn.close();
    await vmProcess.kill();
  }
}

function framesIn(bytes: Buffer): Exchange['frames'] {
  if (bytes.length === 0) return [];
  const end = 4 + bytes.readUInt32BE();
  return [
    { header: bytes.toString('hex', 0, 4), body: bytes.toString('utf8', 4, end) },
    ...framesIn(bytes.subarray(end)),
  ];
}

if (!pharo) {
  console.error('Recording needs a Pharo. Run npm start, or set PHARO_AGENT_VM and PHARO_AGENT_TEST_IMAGE.');
  process.exit(1);
}
const sandbox = await Sandbox.create({ image: 'running' });
try {
  await sandbox.must('edit', FIXTURE);
  await sandbox.must('image', 'stop');
  const { description, exchanges } = await record(sandbox, pharo.vm);
  const body = exchanges.map((exchange) => `${JSON.stringify(exchange)}\n`).join('');
  const heading = {
    version: RECORDING_FORMAT,
    recordedBy: 'npm run record:exchanges',
    pharo: description.pharo,
    build: description.build,
    digest: createHash('sha256').update(body).digest('hex'),
  };
  mkdirSync(dirname(RECORDING), { recursive: true });
  writeFileSync(RECORDING, `${JSON.stringify(heading)}\n${body}`);
  console.log(`Recorded ${exchanges.length} exchanges with ${description.build} in ${RECORDING}.`);
} finally {
  await sandbox.dispose();
}
