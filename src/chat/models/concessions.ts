/** A way to change a request that a server has refused. Servers disagree on these, so each is learnt from the refusal. */
export type Concession = 'no-pictures' | 'drop-stale-reasoning' | 'no-reasoning' | 'reasoning-in-every-turn';

/** The first that matches counts. Its concessions are tried in order. */
const BY_REFUSAL: [RegExp, Concession[]][] = [
  // Anthropic ties reasoning to the system prompt that it was written under, and ours changes with the context.
  [/prefix_mismatch_behavior|bound to a different conversation/, ['drop-stale-reasoning', 'no-reasoning']],
  [
    /reasoning_content.*must be passed back|missing .?reasoning_content|reasoning_content is missing/i,
    ['reasoning-in-every-turn'],
  ],
  [/reasoning_content|signature|encrypted.content|block_binding/i, ['no-reasoning']],
  [/image|vision|multimodal/i, ['no-pictures']],
];

export function concessionsFor(refusal: string): Concession[] {
  return BY_REFUSAL.find(([pattern]) => pattern.test(refusal))?.[1] ?? [];
}
