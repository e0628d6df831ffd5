import MiniSearch from 'minisearch';
import { stemmer } from 'stemmer';
import { gistOf } from '../text.ts';
import type { Memory } from './memory-file.ts';

/** A search costs by the matches of its terms. Past this many, the commonest terms are dropped, as they say least. */
const MOST_MATCHES = 3000;

const COMMON_WORDS = new Set(
  `a about all also am an and any are as at be been but by can could did do does for from go had has have how i if in
  into is it its just let me my no not now of ok on or our please s should so some t than that the their them then there
  these they this to us was we were what when where which who why will with would yes you your`.split(/\s+/),
);

/** An ideograph, or a name with the keywords that follow it, as in `at:put:`. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:[^\P{L}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{N}_:])+/gu;
/** Splits `parseHTTPHeader:with:` into parse, HTTP, Header and with. */
const SEAM = /[:_]+|(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/u;

/** The stems of a text's words. A selector or a name in camel case counts as a whole, and by each of its parts. */
export function termsOf(text: string): string[] {
  const plain = text.normalize('NFKD').replace(/\p{M}/gu, '');
  return (plain.match(WORD) ?? []).flatMap((word) => {
    const parts = word.split(SEAM).flatMap((part) => part.toLowerCase() || []);
    const telling = parts.filter((part) => !COMMON_WORDS.has(part));
    return (parts.length > 1 ? [parts.join(''), ...telling] : telling).map(stemmer);
  });
}

/** Ranks memories by how well they answer a question. */
export class Relevance {
  /** By term, how often it occurs. */
  readonly #counts = new Map<string, number>();
  readonly #index = new MiniSearch<{ id: string; terms: string }>({
    fields: ['terms'],
    tokenize: (terms) => terms.split(' '),
    processTerm: (term) => term,
  });

  add(memory: Memory): void {
    this.#index.add(this.#counted(memory, 1));
  }

  remove(memory: Memory): void {
    this.#index.remove(this.#counted(memory, -1));
  }

  /** The best first. Equals go by id, so that every process gives the same order. */
  search(question: string, isWanted: (id: string) => boolean): { id: string; score: number }[] {
    const countOf = (term: string): number => this.#counts.get(term) ?? 0;
    const asked = [...new Set(termsOf(gistOf(question)))].filter(countOf);
    const rarestFirst = asked.sort((a, b) => countOf(a) - countOf(b));
    let matches = 0;
    const telling = rarestFirst.filter((term, index) => {
      matches += countOf(term);
      return index === 0 || matches <= MOST_MATCHES;
    });
    return this.#index
      .search(telling.join(' '), { filter: ({ id }) => isWanted(id) })
      .map(({ id, score }) => ({ id: id as string, score: Math.round(score * 1e4) / 1e4 }))
      .sort((a, b) => b.score - a.score || (a.id < b.id ? -1 : 1));
  }

  #counted({ id, text }: Memory, step: number): { id: string; terms: string } {
    const terms = termsOf(text);
    for (const term of terms) this.#counts.set(term, (this.#counts.get(term) ?? 0) + step);
    return { id, terms: terms.join(' ') };
  }
}
