import { formatMemory, KINDS } from '../../src/context/memory/memory-file.ts';
import type { Sandbox } from '../../test/support/sandbox.ts';

export const QUESTION = 'why does the test of Cart>>total fail when a discount is applied to the order?';
const NOUNS = 'Cart Order Price Discount Customer Receipt Stock Coupon Invoice Tax Parcel Refund Basket Report'.split(
  ' ',
);
const VERBS = 'apply round total print reserve cancel validate export merge split'.split(' ');

/** The words are few, so each word of the question is in a tenth of the memories or more. That is the slow case. */
export function writeMemories(sandbox: Sandbox, count: number): void {
  for (let number = 0; number < count; number++) {
    const pick = (words: readonly string[], stride: number): string =>
      words[Math.floor(number / stride) % words.length] as string;
    const text =
      `${pick(NOUNS, 1)}>>${pick(VERBS, 3)}${pick(NOUNS, 17)}: must ${pick(VERBS, 41)} the ` +
      `${pick(NOUNS, 211).toLowerCase()} first, as was agreed in ticket ${number}.`;
    sandbox.write(`.pharo-agent/memory/${pick(KINDS, 1)}/${number}.md`, formatMemory(text));
  }
}
