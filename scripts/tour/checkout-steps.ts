import type { Step } from './stage.ts';

export const CHECKOUT_STEPS: Step[] = [
  {
    title: 'A text search finds only a comment. pharo-agent finds the real senders',
    async play(stage) {
      stage.showGit('grep', '-n', 'detect:ifNone:');
      await stage.call('search', { query: 'detect:ifNone:', kind: 'senders' });
    },
  },
  {
    title: 'A broken edit is refused, and changes nothing',
    async play(stage) {
      await stage.call('edit', { source: 'Cart >> isEmpty [ ^ (lines size = 0 ]' }, { expected: 'refused' });
    },
  },
  {
    title: 'A good edit is one hunk, where Pharo would put it',
    async play(stage) {
      await stage.call('edit', { source: "{ #category : 'testing' }\nCart >> isEmpty [\n\n\t^ lines isEmpty\n]" });
      stage.showGit('diff', '-U1');
    },
  },
  {
    title: 'Any change can be undone',
    async play(stage) {
      await stage.call('tool_call', { name: 'undo' });
      stage.showGit('diff');
    },
  },
];
