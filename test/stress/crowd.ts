import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { pharo } from '../support/pharo.ts';
import { isAlive, kill } from '../support/processes.ts';
import { Sandbox } from '../support/sandbox.ts';
import { IMAGES, StressClient, type Tally } from './client.ts';
import { MemoryWatch } from './memory.ts';
import { Processes } from './processes.ts';
import { DEFINE_OUTSIDE } from './stamp.ts';

const MEMORY_SAMPLES = 20;
const CHANGES = ['saveFile', 'edit', 'compile', 'compileOutside'] as const;

/** Each step, with how often it comes among kills, and in the long calm after them. */
const STEPS: [step: (client: StressClient) => Promise<void>, amongKills: number, inCalm: number][] = [
  ...CHANGES.map((kind): (typeof STEPS)[0] => [(client) => client.change(kind), 30, 2]),
  [(client) => client.audit(), 20, 1],
  [(client) => client.evaluate(), 30, 300],
  [(client) => client.read(), 10, 60],
  [(client) => client.search(), 5, 10],
  [(client) => client.test(), 5, 10],
  [(client) => client.saveImage(), 1, 0],
];

const KILL = fc.record({
  afterMs: fc.integer({ min: 0, max: 8000 }),
  image: fc.constantFrom(...IMAGES),
  victim: fc.constantFrom('vm', 'keeper'),
});

function endless<T>(arbitrary: fc.Arbitrary<T>, seed: number): Iterable<T> {
  return fc.sample(fc.infiniteStream(arbitrary, { noHistory: true }), { seed, numRuns: 1, unbiased: true })[0];
}

/** Lets every client take seeded steps side by side. A seed fixes each one's steps, but not how they interleave. */
async function work(clients: StressClient[], seed: number, column: 1 | 2, goesOn: () => boolean) {
  const step = fc.oneof(...STEPS.map((each) => ({ arbitrary: fc.constant(each[0]), weight: each[column] })));
  await Promise.all(
    clients.map(async (client, index) => {
      for (const take of endless(step, seed * clients.length + index)) {
        if (!goesOn()) return;
        await take(client);
      }
    }),
  );
}

async function killUntil(deadline: number, processes: Processes, seed: number) {
  const kills = { vm: 0, keeper: 0 };
  for (const { afterMs, image, victim } of endless(KILL, seed)) {
    if (Date.now() + afterMs > deadline) break;
    await sleep(afterMs);
    const pid = (await processes.of(image))[victim];
    if (!pid || !isAlive(pid)) continue;
    await kill(pid);
    kills[victim]++;
  }
  return kills;
}

/**
 * Clients and file edits on two images: first for some seconds among kills, and then for a number of calls with none,
 * since only a process that lives on can show a leak.
 */
export async function stress({ seconds, calls, seed, clientCount = 8, onProgress = (_: string) => {} }) {
  const tally: Tally = {
    calls: 0,
    acknowledged: 0,
    cutShort: 0,
    slowestMs: 0,
    lost: [],
    halfApplied: [],
    unanswered: [],
    wrong: [],
  };
  const memory = new MemoryWatch();
  const sandbox = await Sandbox.create({ image: 'running', env: memory.env });
  const processes = new Processes(sandbox);
  const run = async () => {
    await sandbox.must('image', 'add', IMAGES[1], '--from', pharo.image);
    for (const image of IMAGES) await sandbox.must('evaluate', DEFINE_OUTSIDE, '--image', image);
    const agents = await Promise.all(Array.from({ length: clientCount }, () => sandbox.agent()));
    const clients = agents.map((agent, number) => new StressClient(number, agent, sandbox, tally));
    for (const client of clients) await client.change('saveFile');
    const auditAll = async () => {
      for (const client of clients) await client.audit();
      for (const image of IMAGES) {
        const { status, text } = await sandbox.cli('sync', '--image', image);
        if (status !== 0) tally.wrong.push(`${image} is not in step: ${text}`);
      }
    };

    onProgress(`Killing for ${seconds} s`);
    const deadline = Date.now() + seconds * 1000;
    const [kills] = await Promise.all([
      killUntil(deadline, processes, seed),
      work(clients, seed, 1, () => Date.now() < deadline),
    ]);
    await auditAll();
    const callsAmongKills = tally.calls;

    const watched = clients.map(({ serverPid }, index) => ({
      name: `server ${index + 1}`,
      pid: serverPid,
      isNode: true,
    }));
    for (const image of IMAGES)
      for (const [kind, pid] of Object.entries(await processes.of(image)))
        watched.push({ name: `${kind} of ${image}`, pid, isNode: kind === 'keeper' });
    for (let sample = 1; sample <= MEMORY_SAMPLES && tally.unanswered.length === 0; sample++) {
      const until = callsAmongKills + (calls * sample) / MEMORY_SAMPLES;
      await work(clients, seed + sample, 2, () => tally.calls < until && tally.unanswered.length === 0);
      await memory.sample(watched);
      onProgress(`${tally.calls - callsAmongKills} of ${calls} calls`);
    }
    await auditAll();
    return { kills, callsAmongKills, memory: memory.trends };
  };
  const figures = await run()
    .finally(() => sandbox.dispose())
    .finally(() => memory.dispose());
  return { ...tally, ...figures, leftOver: await processes.leftOver() };
}
