import { describe, expect, test } from 'vitest';
import { useImage } from '../support/fixtures.ts';
import { pharo } from '../support/pharo.ts';
import { completions, factIn, promptText } from './asking.ts';

describe.skipIf(!pharo)('the built-in prompts, with an image', () => {
  const live = useImage();
  const text = (name: string, args = {}) => promptText(live.agent, name, args);

  test("review-class has Pharo's critiques, and reaches Pharo's own classes within the budget", async () => {
    await live.agent.call('edit', { source: "{ #category : 'testing' }\nCart >> isEmpty [ ^ lines size = 0 ]" });

    expect(factIn(await text('review-class', { className: 'Cart' }), 'Critiques')).toMatch(/Cart>>isEmpty.*isEmpty/s);
    const review = await text('review-class', { className: 'Bag' });
    expect(review.length).toBeLessThanOrEqual(10_000);
    expect(factIn(review, 'Outline of Bag')).toContain('add:withOccurrences:');
    expect(review).not.toContain('files alone');
  });

  test('generate-tests has the methods that the tests never call', async () => {
    const uncovered = factIn(await text('generate-tests', { className: 'Cart' }), 'Methods that no test covers');

    expect(uncovered).toMatch(
      /^The tests call 9 of 11 methods.*Never called:\n {2}Cart>>customer .*\n {2}Cart>>isEmpty/s,
    );
  });

  test('debug-failure finds the failing test, and has its values and the method at fault', async () => {
    const failure = await text('debug-failure');

    expect(failure).toMatch(/^Find out why the Pharo test CartTest>>testTotalCountsQuantities fails\.\n/);
    expect(factIn(failure, 'The test run')).toContain('Expected 750, got 250');
    expect(factIn(failure, 'The test, and code that it runs')).toContain('sum + line product price');
    await expect(text('debug-failure', { test: 'ReceiptTest' })).rejects.toThrow(/no failure to debug/);
  });

  test('a read-only server runs no test, and goes by the last run', async () => {
    const failure = await promptText(await live.sandbox.agent({ args: ['--read-only'] }), 'debug-failure');

    expect(failure).toMatch(/testTotalCountsQuantities fails\. Start with the test tool/);
  });

  test("completion and resources reach Pharo's classes, after the project's", async () => {
    const { values } = await completions(live.agent, 'review-class', 'className', 'C');
    const selectors = await completions(live.agent, 'refactor-method', 'selector', 'add:w', { className: 'Bag' });
    const { contents } = await live.agent.client.readResource({ uri: 'pharo://method/Bag/size' });

    expect(values.slice(0, 4)).toEqual(['Cart', 'CartLine', 'CartTest', 'Customer']);
    expect(values).toHaveLength(100);
    expect(selectors.values).toEqual(['add:withOccurrences:']);
    expect(contents[0].text).toContain('Bag >> size');
  });

  test('while the image is busy, the checkout answers', async () => {
    const marker = live.marker('busy');
    const controller = new AbortController();
    const code = `${marker.code}. [ true ] whileTrue`;
    const busy = live.agent.client.callTool(
      { name: 'evaluate', arguments: { code, timeout: 120 } },
      { signal: controller.signal },
    );
    await marker.reached();

    const review = await text('review-class', { className: 'Cart' });
    controller.abort();

    await expect(busy).rejects.toThrow();
    expect(factIn(review, 'Critiques')).toMatch(/^The image is busy, so this is from the files\.\n0 errors/);
    expect(factIn(review, 'Source of Cart')).toContain('Cart >> total');
  });
});
