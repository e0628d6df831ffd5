import { distance } from 'fastest-levenshtein';
import { arityOf, isBinarySelector } from '../smalltalk/syntax/names.ts';
import { PHARO_NAMES } from './foreign-selectors.ts';

// A score runs from 0 for unrelated selectors to about 1 for one that was surely meant.
const LEAST_SCORE = 0.55;
/** A suggestion this far behind the best one is noise. */
const WIDEST_GAP = 0.3;
const OTHER_ARITY = 0.9;

/** Words that join others, and say little about what a method does. */
const SMALL_WORDS = new Set('a an and as by for from get if in is of on set the to with'.split(' '));
/** Pharo has two words for what to do instead, and others have more. */
const FALLBACK = /(?<=^|:)(?:if(?:None|Absent|Missing|NotFound|Nil)|default|orElse|else|otherwise):$/;
const TEST = /^test[A-Z\d]\w*$/;
const SMALL_WEIGHT = 0.25;
const LOWER_CASE_BIT = 0x20;

/** The real selectors that an invented one most likely stands for, best first. Often there are none. */
export function suggestSelectors(invented: string, real: Iterable<string>, limit = 3): string[] {
  const scoreOf = scorerFor(invented);
  const scores = new Map<string, number>();
  for (const candidate of real) {
    // A test is named after what it sends, and is the nearest name while that is still to be written.
    const isTest = TEST.test(candidate) && !invented.startsWith('test');
    const score = candidate === invented || isTest ? 0 : scoreOf(candidate);
    if (score >= LEAST_SCORE) scores.set(candidate, score);
  }
  const ranked = [...scores].sort(([a, one], [b, other]) => other - one || a.length - b.length || (a < b ? -1 : 1));
  const best = ranked[0]?.[1] ?? 0;
  return ranked
    .slice(0, limit)
    .filter(([, score]) => best - score <= WIDEST_GAP)
    .map(([candidate]) => candidate);
}

function scorerFor(invented: string): (candidate: string) => number {
  const arity = arityOf(invented);
  const translations = translationsOf(invented);
  if (isBinarySelector(invented)) return (candidate) => translations.get(candidate) ?? 0;
  const typoScore = typoScorer(invented);
  const wordScore = wordScorer(invented);
  return (candidate) => {
    const score = Math.max(translations.get(candidate) ?? 0, typoScore(candidate), wordScore(candidate));
    return score < LEAST_SCORE || arityOf(candidate) === arity ? score : score * OTHER_ARITY;
  };
}

/** `find:ifNone:` is tried whole, and then as `find:` with the rest kept. */
function translationsOf(invented: string): Map<string, number> {
  const [first = '', ...rest] = invented.split(/(?<=:)/);
  const namesFor = (selector: string): readonly string[] => PHARO_NAMES.get(bare(selector)) ?? [];
  const tail = rest.join('');
  const tails = FALLBACK.test(tail) ? ['ifNone:', 'ifAbsent:'].map((each) => tail.replace(FALLBACK, each)) : [];
  const rejoined = [
    ...tails.map((each) => first + each),
    ...namesFor(first).flatMap((name) => [tail, ...tails].map((each) => name + each)),
  ];
  const selectors = new Set([...namesFor(invented), ...rejoined, ...namesFor(first).slice(0, 1)]);
  const isExact = (selector: string): boolean => namesFor(invented).includes(selector) || rejoined.includes(selector);
  return new Map([...selectors].map((selector, rank) => [selector, (isExact(selector) ? 1.1 : 0.75) - rank / 100]));
}

function bare(selector: string): string {
  return selector.replaceAll(/[:_]/g, '').toLowerCase();
}

function typoScorer(invented: string): (candidate: string) => number {
  const wanted = invented.toLowerCase();
  const length = bare(invented).length;
  const tolerance = length < 4 ? 0 : length < 10 ? 1 : 2;
  const letters = sortedLetters(wanted);
  const first = letterAt(wanted, 0);
  const nearEnd = letterAt(wanted, wanted.length - 2);
  return (candidate) => {
    if (Math.abs(candidate.length - wanted.length) > tolerance) return 0;
    // A slip seldom spoils both ends, and this spares most candidates the costly part.
    if (letterAt(candidate, 0) !== first && letterAt(candidate, candidate.length - 2) !== nearEnd) return 0;
    const lowerCase = candidate.toLowerCase();
    const edits = distance(wanted, lowerCase);
    // Two letters that changed places are one slip.
    if (edits === 2 && sortedLetters(lowerCase) === letters) return 1 - 1 / (2 * length);
    return edits <= tolerance ? 1 - edits / (2 * length) : 0;
  };
}

function letterAt(text: string, index: number): number {
  return text.charCodeAt(index) | LOWER_CASE_BIT;
}

function sortedLetters(text: string): string {
  return [...text].sort().join('');
}

/** The share of both selectors' words that they have in common. */
function wordScorer(invented: string): (candidate: string) => number {
  const wanted = wordsOf(invented);
  const telling = [...wanted].filter((word) => !SMALL_WORDS.has(word));
  if (telling.length === 0) return () => 0;
  const mayShareWord = new RegExp(telling.join('|'), 'i');
  const wantedWeight = weightOf(wanted);
  return (candidate) => {
    if (candidate.length > 2 * invented.length + 10 || !mayShareWord.test(candidate)) return 0;
    const words = wordsOf(candidate);
    const shared = weightOf([...words].filter((word) => wanted.has(word)));
    return (2 * shared) / (wantedWeight + weightOf(words));
  };
}

/** In lower case, and without a plural's or a verb's final s. */
function wordsOf(selector: string): Set<string> {
  const words = selector.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z\u00c0-\uffff]+|\d+/g) ?? [];
  return new Set(words.map((word) => (word.length > 3 && word.endsWith('s') ? word.slice(0, -1) : word).toLowerCase()));
}

function weightOf(words: Iterable<string>): number {
  let weight = 0;
  for (const word of words) weight += SMALL_WORDS.has(word) ? SMALL_WEIGHT : 1;
  return weight;
}
