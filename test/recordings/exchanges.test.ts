import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Channel } from '../../src/bridge/framing.ts';
import { Checkout } from '../../src/checkout/checkout.ts';
import { installedPath } from '../../src/installation.ts';
import { remarkOfCritique, renderRemark } from '../../src/tools/code/critiques.ts';
import { evaluate, evaluationOf } from '../../src/tools/run/evaluate.ts';
import { addReply, emptyReport, isGreen, renderTests } from '../../src/tools/run/test-report.ts';
import { CodeBase } from '../../src/workspace/code-base.ts';
import { type Exchange, RECORDING, RECORDING_FORMAT } from './recording.ts';

const text = readFileSync(RECORDING, 'utf8').replaceAll('\r\n', '\n');
const [heading, ...exchanges] = text.trimEnd().split('\n').map((line) => JSON.parse(line));

/** The messages that the product's decoder finds in an exchange's bytes, when they arrive in pieces of some size. */
function decode(name: string, pieceSize = 7) {
  const { frames }: Exchange = exchanges.find((each) => each.name === name);
  const bytes = Buffer.concat(frames.flatMap(({ header, body }) => [Buffer.from(header, 'hex'), Buffer.from(body)]));
  const socket = new Socket();
  const messages: ReturnType<typeof JSON.parse>[] = [];
  new Channel(socket).onMessage = (message) => messages.push(message);
  for (let at = 0; at < bytes.length; at += pieceSize) socket.emit('data', bytes.subarray(at, at + pieceSize));
  return messages;
}

const replyTo = (name: string) => decode(name).find(({ event }) => !event);

describe(`exchanges recorded from ${heading.build}`, () => {
  const cacheDirectory = mkdtempSync(join(tmpdir(), 'pharo-agent-test-'));
  const checkout = new Checkout({ root: installedPath('examples/shop'), cacheDirectory });
  const codeBase = new CodeBase(checkout, undefined);
  const placeOf = codeBase.placeOfFrame.bind(codeBase);
  beforeAll(() => checkout.refresh());
  afterAll(() => {
    checkout.close();
    rmSync(cacheDirectory, { recursive: true });
  });

  test('are as the script wrote them', () => {
    const body = text.slice(text.indexOf('\n') + 1);

    expect(heading).toMatchObject({ version: RECORDING_FORMAT, digest: createHash('sha256').update(body).digest('hex') });
  });

  test.each(exchanges.map(({ name, frames }) => [name, frames]))('%s decodes alike however it is split', (name, frames) => {
    const sent = (frames as Exchange['frames']).map(({ body }) => JSON.parse(body));

    for (const size of [1, 5, 1_000_000]) expect(decode(name, size)).toEqual(sent);
  });

  test.each([
    ['value', /^'été😀\(2\/3\)' {2}"WideString"\nTranscript:\n {2}café\n {2}😀$/u],
    ['longValue', /^#\(1 2 3 [\d ]+… \[cut after 5000 characters; ask for a part of it\] {2}"Array"$/],
    ['notUnderstood', /^MessageNotUnderstood: Cart does not understand #totl\. It does understand total\n {2}your code line 1/],
    ['error', /^ZeroDivide\n {2}SmallInteger>>\/\n {2}your code line 1 {2}Cart new add:/],
    ['dialog', /^The code asked for a dialog, which nobody can answer here: "Coupon\?"/],
    ['timeout', /^Interrupted after 1.5 s\..*\n {2}your code line 1 {2}\[ true \] whileTrue$/],
  ])('the evaluation %s is rendered', (name, answer) => {
    expect(evaluate.render(evaluationOf(replyTo(name), 1.5, placeOf), {})).toMatch(answer);
  });

  test('a failing test is rendered with its values and its place in the checkout', () => {
    const report = emptyReport([]);

    expect(addReply(report, replyTo('failingTest'), 0, placeOf)).toBeUndefined();

    expect(renderTests(report)).toMatch(
      /^4 tests: 3 passed, 1 failed .*\nFAILED CartTest>>testTotalCountsQuantities\n {2}Expected 750, got 250\n.* src\/Shop-Tests\/CartTest.class.st:\d+ {2}self assert: cart total equals: 750\n {2}Stack \S+ is kept for the debug tool.$/,
    );
    expect(isGreen(report)).toBe(false);
  });

  test('a run that the bridge had to interrupt goes on after that test, and is counted as one', () => {
    const report = emptyReport([]);

    expect(addReply(report, replyTo('hangingTest'), 0, placeOf)).toBe(3);
    expect(addReply(report, replyTo('remainingTests'), 3, placeOf)).toBeUndefined();

    expect(renderTests(report)).toMatch(
      /^4 tests: 1 passed, 1 error, 1 expected failure, 1 skipped .*\nERROR OddTest>>testStubborn\n {2}Interrupted.*Skipped: OddTest>>testLater \(no till yet\)$/s,
    );
  });

  test('a critique is placed in the checkout', () => {
    const [critique] = replyTo('critiques').result;

    expect(renderRemark(remarkOfCritique(codeBase, critique))).toMatch(
      /^src\/Shop-Reports\/Receipt.class.st:\d+:5: warning: Receipt>>text: .*nextPutAll:/,
    );
  });
});
