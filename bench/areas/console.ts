import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Message } from '../../src/chat/chat.ts';
import { formatChat } from '../../src/chat/chat-file.ts';
import { ChatStore, newChat } from '../../src/chat/store.ts';
import { stamp } from '../../src/chat/transcript.ts';
import { callTool } from '../../src/tools/catalog.ts';
import { Workspace } from '../../src/workspace/workspace.ts';
import { launchBrowser } from '../../test/console/browser.ts';
import { Served } from '../../test/console/served.ts';
import type { Sandbox } from '../../test/support/sandbox.ts';
import { defineArea } from '../area.ts';
import { duration, medians, time } from '../timing.ts';

const CHATS = 1000;
const MESSAGES = 2000;
const CALLS = 200;

export const consolePage = defineArea({
  needs: ['browser'],
  rows: {
    list: ['Console: from choosing Chat until the list of 1,000 is drawn', '200 ms'],
    open: ['Console: from choosing a chat of 2,000 messages until its end is drawn', '1 s'],
    log: ['What the activity log adds to a call', '0.1 ms'],
  },
  async measure(fixtures) {
    const sandbox = await fixtures.sandbox();
    const { folder } = new ChatStore(sandbox.root);
    mkdirSync(folder, { recursive: true });
    for (let index = 0; index < CHATS; index++) writeChat(folder, `chat-${index}`, 20);
    const longFile = writeChat(folder, 'long', MESSAGES);
    const served = await Served.start(sandbox);
    fixtures.defer(() => served.stop());
    const browser = await launchBrowser();
    fixtures.defer(() => browser.close());
    const page = await browser.newPage();
    await page.goto(served.url);
    const drawing = async (place: string, selector: string): Promise<number> => {
      await page.goto(`${served.origin}/#/activity`);
      await page.getByText('No changes yet').waitFor();
      return page.evaluate(untilDrawn(place, selector));
    };
    const { list, open, readAll, readOne } = await medians(7, {
      list: () => drawing('chat', '.chat-list .item'),
      open: () => drawing('chat/long', '.message'),
      readAll: () => time(() => readdirSync(folder).map((name) => readFileSync(join(folder, name)))),
      readOne: () => time(() => JSON.parse(readFileSync(longFile, 'utf8'))),
    });
    const log = await costOfLogging(sandbox);
    return {
      list: { result: duration(list), floor: `${duration(readAll)}: reading the files`, isMet: list <= 200 },
      open: { result: duration(open), floor: `${duration(readOne)}: parsing the file`, isMet: open <= 1000 },
      log: { result: duration(log), isMet: log <= 0.1 },
    };
  },
});

/** A script for the page, so that the time holds none of Playwright's own. It ends after the frame that shows it. */
function untilDrawn(place: string, selector: string): string {
  return `new Promise((resolve) => {
    const start = performance.now();
    location.hash = ${JSON.stringify(`#/${place}`)};
    const look = () => document.querySelector(${JSON.stringify(selector)})
      ? setTimeout(() => resolve(performance.now() - start))
      : requestAnimationFrame(look);
    requestAnimationFrame(look);
  })`;
}

function writeChat(folder: string, id: string, length: number): string {
  const code = 'total\n\t^ lines inject: 0 into: [ :sum :line | sum + line price ]';
  const text = `The **total** is a sum of \`price\`:\n\n\`\`\`smalltalk\n${code}\n\`\`\`\n\n- one\n- two`;
  const result = { outcome: 'done', text: code.repeat(20) } as const;
  const call = { type: 'tool', id: 'call', name: 'read', arguments: { targets: ['Cart'] }, result } as const;
  const messages = Array.from(
    { length },
    (_, index): Message =>
      index % 2 === 0
        ? { ...stamp(), role: 'user', parts: [{ type: 'text', text: `Question ${index}` }] }
        : { ...stamp(), role: 'assistant', parts: [{ type: 'text', text }, call] },
  );
  const file = join(folder, `${id}.json`);
  writeFileSync(file, formatChat({ ...newChat(), title: id, messages }));
  return file;
}

async function costOfLogging({ root, stateDirectory }: Sandbox): Promise<number> {
  const workspace = new Workspace({ directory: root });
  // This process has the user's own home, which a benchmark must not write to.
  workspace.project.stateDirectory = stateDirectory;
  const calls = (isUnlogged: boolean) => () =>
    time(async () => {
      const watch = { signal: undefined, caller: { door: 'cli', isUnlogged } as const };
      for (let index = 0; index < CALLS; index++) await callTool(workspace, 'history', { limit: 1 }, watch);
    });
  const { logged, unlogged } = await medians(11, { logged: calls(false), unlogged: calls(true) });
  return (logged - unlogged) / CALLS;
}
