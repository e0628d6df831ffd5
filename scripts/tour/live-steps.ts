import { showCommand } from './screen.ts';
import type { Stage, Step } from './stage.ts';

const PRICE_TAG_TOOL = `{ #category : 'agent' }
Cart class >> priceTool [ <mcpTool> ^ McpTool name: 'empty-cart' description: 'What an empty cart costs' handler: [ :arguments | McpToolResult successText: self new priceTag ] ]`;

export const LIVE_STEPS: Step[] = [
  {
    title: 'The main job: see a test fail, read the method, fix it in one call',
    async play(stage) {
      await stage.call('test');
      await stage.call('read', { targets: ['Cart>>total'] });
      await stage.call('edit', {
        replace: [{ target: 'Cart>>total', old: 'line product price', new: 'line price' }],
        test: ['CartTest'],
      });
      stage.showGit('diff', '-U1');
    },
  },
  {
    title: 'An invented selector is caught before it runs',
    async play(stage) {
      await stage.call('edit', { source: 'Cart >> products [ ^ lines collectEach: [ :line | line product ] ]' });
    },
  },
  {
    title: 'A prompt comes with its facts: here, what the tests never call',
    async play(stage) {
      await stage.getPrompt('generate-tests', { className: 'Cart' }, { from: '## Methods' });
    },
  },
  {
    title: 'Each request gets a fresh context, with the memories that bear on it',
    async play(stage) {
      await stage.call('tool_call', { name: 'remember', arguments: { text: 'Cart>>total is in whole cents' } });
      await stage.call('context', { question: 'why is the total so large?' }, { from: '## Session' });
    },
  },
  {
    title: 'An endless loop is interrupted',
    async play(stage) {
      await stage.call('evaluate', { code: '[ true ] whileTrue: [ Cart new total ]', timeout: 1 });
    },
  },
  {
    title: 'Killing the VM loses no code, not even outside the project',
    async play(stage) {
      await stage.call('evaluate', { code: "Integer compile: 'twice ^ self * 2' classified: 'arithmetic'" });
      await killVm(stage);
      await stage.call('evaluate', { code: '21 twice' });
    },
  },
  {
    title: 'A file saved with any tool is live at once',
    async play(stage) {
      stage.replaceInFile('src/Shop-Reports/Receipt.class.st', 'Total: ', 'To pay: ');
      await stage.call('evaluate', { code: '(Receipt for: Cart new) text' });
    },
  },
  {
    title: 'A change made in the image shows in git diff',
    async play(stage) {
      stage.commit();
      await stage.call('evaluate', { code: "Customer compile: 'initial\n\n\t^ name first' classified: 'accessing'" });
      stage.showGit('diff', '-U1');
    },
  },
  {
    title: 'The debugger stops on a condition, and no source changes',
    async play(stage) {
      stage.commit();
      const place = { target: 'Cart>>total', at: 'sum +' };
      await stage.call('tool_call', { name: 'breakpoint', arguments: { ...place, condition: 'line quantity > 1' } });
      const test = 'CartTest>>testTotalCountsQuantities';
      await stage.call('tool_call', { name: 'debug', arguments: { action: 'run', test } });
      await stage.call('tool_call', { name: 'debug', arguments: { action: 'resume' } });
    },
  },
  {
    title: "Pharo's refactorings reach the files, and one undo takes them back",
    async play(stage) {
      await stage.call('refactor', { kind: 'rename', target: 'CartLine', to: 'LineItem' });
      stage.showGit('status', '--short');
      await stage.call('tool_call', { name: 'undo' });
      stage.showGit('status', '--short');
    },
  },
  {
    title: "A method with a pragma is one of the agent's tools",
    async play(stage) {
      await stage.call('edit', { source: PRICE_TAG_TOOL });
      await stage.call('tool_call', { name: 'empty-cart' });
    },
  },
];

async function killVm(stage: Stage): Promise<void> {
  const vmPid = async (): Promise<number | undefined> =>
    (await stage.cli<{ images: { pid?: number }[] }>('image', 'list')).images[0]?.pid;
  const pid = await vmPid();
  if (!pid) throw new Error('The image is not running.');
  showCommand(`kill -9 ${pid}`);
  process.kill(pid, 'SIGKILL');
  // A call that met the VM as it died would be reported as cut off, and not run again.
  while ((await vmPid()) === pid);
}
