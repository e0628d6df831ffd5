// Pharo's formatter drops the parentheses and periods that a method can do without, and adds parentheses of its own.
import { applied, type Edit, insertion, removal } from '../smalltalk/syntax/edits.ts';
import { shapeOfMethod } from './shape.ts';
import { isComment, type Token, tokensOf, twinsOf } from './tokens.ts';

/** A pair of parentheses or a period, with the tokens that place it. */
interface Spare {
  marks: Token[];
  /** For parentheses, the first and last token within them. For a period, the tokens on either side. */
  anchors: [Token | undefined, Token | undefined];
}

interface Analysis {
  /** The tokens that the tree needs. */
  needed: Token[];
  spares: Spare[];
}

/** Gives the new source the old one's needless punctuation, wherever the code around it is the same. */
export function keepPunctuation(old: string, changed: string): string {
  const [before, after] = [analyse(old), analyse(changed)];
  const twins = twinsOf(before.needed, after.needed);
  const kept = new Set(twins.values());
  const isKept = (token: Token | undefined): boolean => token !== undefined && kept.has(token);
  const removals = after.spares
    .filter(({ marks, anchors }) => marks.length === 1 || anchors.every(isKept))
    .map(({ marks }) => marks.map(removal));
  const insertions = before.spares.map((spare) =>
    spare.marks.length === 2 ? parenthesesFor(spare, twins, after.needed, kept) : periodFor(spare, twins, after.needed),
  );
  return applied(changed, harmless(changed, [...removals, ...insertions]).flat());
}

function analyse(source: string): Analysis {
  const tokens = tokensOf(source).filter((token) => !isComment(token));
  const [pairs, periods, open]: [Token[][], Token[][], Token[]] = [[], [], []];
  for (const [index, token] of tokens.entries()) {
    if (token.text === '(') open.push(token);
    else if (token.text === ')') pairs.push([...open.splice(-1), token]);
    else if (token.text === '.' && /^[\]}.]?$/.test(tokens[index + 1]?.text ?? '')) periods.push([token]);
  }
  const candidates = new Map([...pairs, ...periods].map((marks) => [marks.map(removal), marks]));
  const groups = harmless(source, [...candidates.keys()]).map((edits) => candidates.get(edits) as Token[]);
  const spare = new Set(groups.flat());
  const needed = tokens.filter((token) => !spare.has(token));
  const previous = ({ start }: Token): Token | undefined => needed.findLast((token) => token.start < start);
  const next = ({ start }: Token): Token | undefined => needed.find((token) => token.start > start);
  const spares = groups.map((marks): Spare => {
    const [first, last] = marks as [Token, Token?];
    return { marks, anchors: last ? [next(first), previous(last)] : [previous(first), next(first)] };
  });
  return { needed, spares };
}

function parenthesesFor(
  { anchors }: Spare,
  twins: Map<Token | undefined, Token>,
  after: Token[],
  kept: Set<Token>,
): Edit[] {
  const [first, last] = anchors.map((token) => twins.get(token));
  if (!first || !last) return [];
  const [left, right] = [after[after.indexOf(first) - 1], after[after.indexOf(last) + 1]];
  // The code has new parentheses, or has moved to a new assignment.
  const areObsolete = left && !kept.has(left) && (left.text === ':=' || (left.text === '(' && right?.text === ')'));
  return areObsolete ? [] : [insertion(first.start, '('), insertion(last.end, ')')];
}

/** It ends its block or method, whichever statement is now the last. */
function periodFor({ anchors: [, next] }: Spare, twins: Map<Token | undefined, Token>, after: Token[]): Edit[] {
  const last = next ? after[after.indexOf(twins.get(next) as Token) - 1] : after.at(-1);
  return last ? [insertion(last.end, '.')] : [];
}

/** Those of the groups of edits that leave the tree as it is, each on top of the earlier ones. */
function harmless(source: string, groups: Edit[][]): Edit[][] {
  const shape = shapeOfMethod(source);
  const taken: Edit[][] = [];
  for (const group of groups)
    if (shapeOfMethod(applied(source, [...taken.flat(), ...group])) === shape) taken.push(group);
  return taken;
}
