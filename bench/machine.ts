import { availableParallelism, cpus, totalmem } from 'node:os';
import { Sandbox } from '../test/support/sandbox.ts';

export function describeMachine(): string {
  const processor = `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores`;
  return `${processor}, ${Math.round(totalmem() / 2 ** 30)} GB, ${process.platform} ${process.arch}, Node ${process.versions.node}`;
}

/** The Pharo at hand, in its own words. */
export async function describePharo(): Promise<string> {
  const sandbox = await Sandbox.create({ image: 'declared' });
  try {
    const agent = await sandbox.agent();
    const image = await agent.value('SystemVersion current imageVersionString');
    const vm = await agent.value('Smalltalk vm interpreterClass substrings first: 2');
    return `${image.slice(1, -1)}, on ${vm.replace(/[#()']/g, '')}`;
  } finally {
    await sandbox.dispose();
  }
}
