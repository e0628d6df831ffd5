import { expect, test } from 'vitest';
import { onCheckout } from '../tools/shop.ts';

onCheckout('tool_search', (shop) => {
  test.each([
    ['which classes derive from this one', 'hierarchy'],
    ['what can I call on this object', 'understands'],
    ['who assigns this instance variable', 'users'],
    ['is there a circular import between my modules', 'dependencies'],
    ['sample code for a class', 'examples'],
    ['I know the output but not which function produces it', 'find_selector'],
    ['which of my methods are untested', 'coverage'],
    ['rerun what was red', 'test'],
    ['why does the linter complain', 'rules'],
    ['correct the lint warnings for me', 'fix'],
    ['everything I modified in the last hour', 'changes'],
    ['what did this method look like earlier', 'versions'],
    ['reapply what I just reverted', 'redo'],
    ['Pharo died and my unsaved code is gone', 'recover'],
  ])('finds "%s" among its first three', async (query, name) => {
    const answer = await shop.agent.text('tool_search', { query });

    expect(answer.match(/^\w+(?=: )/gm)?.slice(0, 3)).toContain(name);
  });
});
