import fc from 'fast-check';

const PIECES =
  `. : ; ^ ( ) [ ] { } | || := < > - + @ # #( #[ $ ' " _ 1 0 -1 r e s 16r 1.5 nil self a a: é \` \\ !`.split(' ');
/** Words, and every other character that is not a blank. */
const TOKEN = /[\p{L}\d_]+:?|\S/gu;

const DAMAGE = fc.record({
  kind: fc.constantFrom('insert', 'delete', 'replace', 'double', 'swap', 'cut', 'split'),
  place: fc.nat(),
  piece: fc.constantFrom(...PIECES, ' ', '\r'),
});

function damaged(source: string, { kind, place, piece }): string {
  const tokens = [...source.matchAll(TOKEN)];
  if (tokens.length === 0) return piece;
  const { 0: token, index } = tokens[place % tokens.length];
  const [before, after] = [source.slice(0, index), source.slice(index + token.length)];
  const [first, ...rest] = token;
  const texts = {
    insert: before + piece + token + after,
    delete: before + after,
    replace: before + piece + after,
    double: `${before}${token} ${token}${after}`,
    swap: before + after.replace(/\S+/, (next) => `${next} ${token}`),
    cut: before + token,
    split: before + first + piece + rest.join('') + after,
  };
  return texts[kind];
}

/** Seeded copies of some sources, each with one or two tokens spoilt. */
export function mutantsOf(sources: string[], count: number, seed: number): string[] {
  const mutant = fc.tuple(fc.nat(sources.length - 1), fc.array(DAMAGE, { minLength: 1, maxLength: 2 }));
  return fc
    .sample(mutant, { seed, numRuns: count, unbiased: true })
    .map(([index, damages]) => damages.reduce(damaged, sources[index]));
}
