import { afterEach, describe, expect, test } from 'vitest';
import { FALSE_FRIENDS } from '../../src/checks/false-friends.ts';
import { guidePages } from '../../src/guide/pages.ts';
import { TOOLS } from '../../src/tools/catalog.ts';
import { afterEdit, revertEdits } from '../hooks/host.ts';
import { useImage } from '../support/fixtures.ts';
import { pharo } from '../support/pharo.ts';
import { quoted } from '../support/smalltalk.ts';
import { codeSpansIn, DOES_NOT_COMPILE, type Example, examplesOf, inventionsIn, proseOf } from './examples.ts';

const pages = guidePages();
const literalArray = (texts: string[]) => `#(${texts.map(quoted).join(' ')})`;

describe.skipIf(!pharo)('the guide, on real Pharo', () => {
  const live = useImage();
  afterEach(() => revertEdits(live.sandbox, live.agent));

  async function evaluate(code: string, result: string) {
    const [, errorClass] = /^raises (\w+)$/.exec(result) ?? [];
    if (errorClass) {
      const caught = await live.agent.text('evaluate', {
        code: `[ ${code}.\n#nothing ] on: Error , IllegalResumeAttempt do: [ :error | error class ]`,
      });
      return caught.replace(/^(\w+) {2}"\w+ class".*/s, 'raises $1');
    }
    const answer = await live.agent.text('evaluate', { code });
    // A note after the value, as of a deprecation, stays and fails the comparison.
    return answer.startsWith('Nothing was run') && result === DOES_NOT_COMPILE
      ? result
      : answer.replace(/ {2}"[\w ]+"$/, '');
  }

  async function run(example: Example) {
    const check = (actual: unknown) => expect.soft(actual, example.place);
    if (example.kind === 'expression') return check(await evaluate(example.code, example.result)).toBe(example.result);
    if (example.kind === 'tool') {
      const answer = await live.agent.text(example.name, example.args);
      for (const part of example.parts) check(answer).toContain(part);
      return;
    }
    if (!example.file)
      return check(await live.agent.text('edit', { source: example.text })).toContain('No new critiques');
    live.sandbox.write(example.file, example.text);
    check(await live.agent.call('tool_call', { name: 'sync' })).toMatchObject({ isError: false });
    if (!example.file.endsWith('package.st')) check(await afterEdit(live.sandbox, example.file)).toBe('');
  }

  test.each(pages)('every example of $name holds', async (page) => {
    const examples = examplesOf(page);
    for (const example of examples) await run(example);

    const tonel = examples.flatMap((each) => (each.kind === 'tonel' ? each.text : [])).join('');
    const targets = [...new Set([...tonel.matchAll(/^(\w+) >> test/gm)].map(([, name]) => name))];
    if (targets.length > 0) expect(await live.agent.call('test', { targets })).toMatchObject({ isError: false });
  });

  test('no invented selector is understood, and every real one is, and is not deprecated', async () => {
    const rows = pages.filter(({ name }) => name === 'selectors').flatMap(inventionsIn);
    expect(rows.length).toBeGreaterThan(40);
    for (const [name, [receiver, meant]] of FALSE_FRIENDS) rows.push({ receiver, invented: [name], real: [meant] });
    for (const { receiver, invented, real } of rows) {
      const wrong = await live.agent.value(`
        (${literalArray(invented)} select: [ :each | ${receiver} canUnderstand: each asSymbol ]) ,
        (${literalArray(real)} select: [ :each | (${receiver} lookupSelector: each asSymbol) ifNil: [ true ] ifNotNil: #isDeprecated ])`);
      expect.soft(wrong, receiver).toBe('#()');
    }
  });

  test('every selector, class and tool that the text names exists', async () => {
    const ours = TOOLS.flatMap(({ name, input }) => [name, ...Object.keys(input.shape)]);
    // One page names what is invented, and one what other versions have.
    const prose = pages
      .filter(({ name }) => name !== 'selectors' && name !== 'versions')
      .map(({ text }) => proseOf(text));
    const names = codeSpansIn(prose.join('\n')).filter(
      (span) => /^[A-Za-z][\w:]*$/.test(span) && ![...ours, 'pharo', 'self', 'nil', 'true', 'false'].includes(span),
    );
    const unknown = await live.agent.value(`${literalArray([...new Set(names)])} reject: [ :each |
      (Smalltalk globals includesKey: each asSymbol) or: [ each asSymbol implementors anySatisfy: [ :method | method isDeprecated not ] ] ]`);
    expect(unknown).toBe('#()');
  });
});
