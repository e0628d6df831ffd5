import type { ClassDefinition, Side } from '../code/definition.ts';
import type { Expression, SendNode, Statement } from '../smalltalk/syntax/ast.ts';
import { parseExpression, tryParse } from '../smalltalk/syntax/parser.ts';
import { SmalltalkSyntaxError } from '../smalltalk/syntax/syntax-error.ts';
import { MAXIMUM_NESTING } from '../smalltalk/syntax/token-parser.ts';
import type { Owner } from './code-view.ts';

export interface Sum {
  kind: 'sum';
  members: Composition[];
  /** The member that `withPrecedenceOf:` names. */
  preferred?: Composition;
}

export type Composition =
  | ({ kind: 'trait' } & Owner)
  | Sum
  | { kind: 'exclude' | 'dropSlots'; inner: Composition; names: string[] }
  /** An alias is written `#new -> #old`, but a slot is renamed by `#old -> #new`. */
  | { kind: 'alias' | 'renameSlots'; inner: Composition; pairs: [string, string][] };

/** Reads a trait composition. As in any Smalltalk expression, `A + B - {#x}` leaves `x` out of both. */
export function parseComposition(source: string): Composition | SmalltalkSyntaxError {
  if (source.trim() === '') return { kind: 'sum', members: [] };
  return tryParse(() => compositionOf(parseExpression(source), 0));
}

/** What one side of a class is composed of. Without `classTraits`, the class side follows the instance side. */
export function compositionOn(definition: ClassDefinition, side: Side): Composition | SmalltalkSyntaxError {
  if (side === 'class' && definition.classTraits.trim() !== '') return parseComposition(definition.classTraits);
  const composition = parseComposition(definition.traits);
  return side === 'instance' || composition instanceof SmalltalkSyntaxError ? composition : classSideOf(composition);
}

function classSideOf(composition: Composition): Composition {
  if (composition.kind === 'trait') return { ...composition, side: 'class' };
  if (composition.kind !== 'sum') return classSideOf(composition.inner);
  const members = composition.members.map(classSideOf);
  const preferred = composition.preferred && members[composition.members.indexOf(composition.preferred)];
  return { kind: 'sum', members, preferred };
}

/** The composition and all that it is made of, each before its own parts. */
export function partsOf(composition: Composition): Composition[] {
  const parts: Composition[] = [];
  const pending = [composition];
  for (let part = pending.pop(); part; part = pending.pop()) {
    parts.push(part);
    if (part.kind === 'sum') for (const member of part.members.toReversed()) pending.push(member);
    else if (part.kind !== 'trait') pending.push(part.inner);
  }
  return parts;
}

/** The traits that a composition names, each once. One that does not parse names none. */
export function traitNamesOf(composition: string): string[] {
  const parsed = parseComposition(composition);
  if (parsed instanceof SmalltalkSyntaxError) return [];
  return [...new Set(partsOf(parsed).flatMap((part) => (part.kind === 'trait' ? [part.className] : [])))];
}

/** Equal for compositions that are written alike. */
export function compositionKey(composition: Composition): string {
  return JSON.stringify(partsOf(composition), (key, value) => (NESTING_KEYS.includes(key) ? undefined : value));
}

const NESTING_KEYS = ['inner', 'members', 'preferred'];

function compositionOf(node: Statement, depth: number): Composition {
  if (depth > MAXIMUM_NESTING) throw new SmalltalkSyntaxError('It has more than 1,000 operations', node.start);
  if (node.kind === 'variable') return { kind: 'trait', className: node.name, side: 'instance' };
  if (node.kind === 'send') return operation(node, compositionOf(node.receiver, depth + 1), depth + 1);
  if (node.kind !== 'braceArray') throw new SmalltalkSyntaxError('Expected the name of a trait', node.start);
  return { kind: 'sum', members: node.statements.map((each) => compositionOf(each, depth + 1)) };
}

function operation(node: SendNode, inner: Composition, depth: number): Composition {
  const argument = node.arguments[0] as Expression;
  switch (node.selector) {
    case '+':
      return sumOf(inner, compositionOf(argument, depth));
    case 'withPrecedenceOf:':
      return withPrecedence(inner, compositionOf(argument, depth), argument);
    case '-':
      return { kind: 'exclude', inner, names: itemsOf(argument).map(nameOf) };
    case '--':
      return { kind: 'dropSlots', inner, names: itemsOf(argument).map(nameOf) };
    case '@':
    case '@=':
      return { kind: 'alias', inner, pairs: itemsOf(argument).map(pairOf) };
    case '@@':
      return { kind: 'renameSlots', inner, pairs: itemsOf(argument).map(pairOf) };
    case 'classTrait':
    case 'classSide':
    case 'class':
      return classSideOf(inner);
    case 'asTraitComposition':
      return inner;
    default: {
      const expected = 'Expected +, -, @, @@, --, withPrecedenceOf: or classTrait';
      throw new SmalltalkSyntaxError(`${expected}, but found ${node.selector}`, node.selectorStart);
    }
  }
}

function sumOf(left: Composition, right: Composition): Sum {
  const members = [left, right].flatMap((part) => (part.kind === 'sum' ? part.members : [part]));
  return { kind: 'sum', members, preferred: left.kind === 'sum' ? left.preferred : undefined };
}

function withPrecedence(sum: Composition, wanted: Composition, place: Expression): Sum {
  const members = sum.kind === 'sum' ? sum.members : [];
  const preferred = members.find((member) => compositionKey(member) === compositionKey(wanted));
  if (!preferred) throw new SmalltalkSyntaxError('Expected one of the added traits to take precedence', place.start);
  return { kind: 'sum', members, preferred };
}

function itemsOf(node: Expression): Statement[] {
  if (node.kind === 'braceArray') return node.statements;
  return node.kind === 'literalArray' ? node.items : [node];
}

function nameOf(node: Statement): string {
  if (node.kind === 'literal' && (node.type === 'symbol' || node.type === 'string')) return node.value;
  throw new SmalltalkSyntaxError('Expected a symbol, as in {#name}', node.start);
}

function pairOf(node: Statement): [string, string] {
  if (node.kind !== 'send' || node.selector !== '->') {
    throw new SmalltalkSyntaxError('Expected a pair of symbols, as in {#one -> #other}', node.start);
  }
  return [nameOf(node.receiver), nameOf(node.arguments[0] as Expression)];
}
