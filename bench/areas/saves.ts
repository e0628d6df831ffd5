import { defineArea } from '../area.ts';
import { Listener } from '../floors/listener.ts';
import { duration, medians, time, until } from '../timing.ts';

const FILE = 'src/Shop-Core/Customer.class.st';
const ROUNDS = 30;
const RACES = 100;

const compile = (value: number): string => `Customer compile: 'rank ^ ${value}' classified: 'accessing'`;

export const saves = defineArea({
  needs: ['pharo'],
  rows: {
    live: ['A file saved, until it is live with no tool call', '50 ms'],
    disk: ['A change in the image, until it is on disk with no tool call', '50 ms'],
    race: ['A tool call right after a save', 'always sees it'],
  },
  async measure(fixtures) {
    const { sandbox, agent } = await fixtures.shop();
    const bare = await fixtures.bareVm(sandbox, 'Shop-Core');
    // It stands for a person in the image: what it does and sees passes through no tool.
    const person = await Listener.start((script) => agent.value(script));
    fixtures.defer(() => person.close());
    const original = sandbox.read(FILE);
    const textWith = (value: number): string =>
      `${original}\n{ #category : 'accessing' }\nCustomer >> rank [\n\n\t^ ${value}\n]\n`;

    let seen = 0;
    for (let value = 1; value <= RACES; value++) {
      sandbox.write(FILE, textWith(value));
      if ((await agent.value('Customer new rank')) === String(value)) seen++;
    }
    const settled = async (work: () => Promise<unknown>): Promise<number> => {
      const milliseconds = await time(work);
      await agent.value('0');
      return milliseconds;
    };
    const { live, disk, floor } = await medians(ROUNDS, {
      live: (round) =>
        settled(async () => {
          sandbox.write(FILE, textWith(1000 + round));
          await until('the save is live', async () => (await person.value('Customer new rank')) === `${1000 + round}`);
        }),
      disk: (round) =>
        settled(async () => {
          await person.value(compile(2000 + round));
          await until('the change is on disk', () => sandbox.read(FILE).includes(`^ ${2000 + round}`));
        }),
      floor: (round) =>
        time(async () => {
          sandbox.write('floor.txt', textWith(round));
          await bare.value(compile(round));
        }),
    });
    const plain = `${duration(floor)}: a plain write and Pharo's own compile`;
    return {
      live: { result: duration(live), floor: plain, isMet: live <= 50 },
      disk: { result: duration(disk), floor: plain, isMet: disk <= 50 },
      race: { result: `${seen} of ${RACES} times`, isMet: seen === RACES },
    };
  },
});
