import { UsageError } from '../support/errors.ts';
import { type MethodReference, methodName, type Side } from './definition.ts';

/** Names one definition. A definition is a reference to itself. */
export type Reference =
  { kind: 'package'; name: string } | { kind: 'class'; name: string } | ({ kind: 'method' } & MethodReference);

/** What a user wrote. Only a code base can tell whether a bare name is a class or a package. */
export type Target =
  { kind: 'name'; name: string; side?: Side; isPackage?: true } | ({ kind: 'method' } & MethodReference);

const OWNER = /^#?([\p{L}_][\p{L}\d_]*)(?:\s+(class|classSide|classTrait))?$/u;
const SELECTOR = /^(?:[\p{L}_][\p{L}\d_]*|(?:[\p{L}_][\p{L}\d_]*:)+|[-+/\\*~<>=@,%&?!|·÷±×]+)$/u;

const LONGEST_NAME = 2000;

/** Names and queries meet patterns and spelling aids, whose cost grows faster than their length. */
export function requireShort(text: string, what: string): string {
  if (text.length <= LONGEST_NAME) return text;
  throw new UsageError(`${what} is longer than the limit of 2,000 characters. Give a shorter one.`);
}

export function parseTarget(input: string): Target {
  const text = requireShort(input, 'A target').trim();
  const split = text.indexOf('>>');
  const [, className, word] = OWNER.exec(split < 0 ? text : text.slice(0, split).trim()) ?? [];
  const side = word ? 'class' : 'instance';
  if (split < 0) {
    if (className) return word ? { kind: 'name', name: className, side } : { kind: 'name', name: className };
    if (text.startsWith('package ')) return { kind: 'name', name: text.slice(8).trim(), isPackage: true };
    if (text) return { kind: 'name', name: text };
  }
  const selector = parseSelector(text.slice(split + 2));
  if (className && selector) return { kind: 'method', className, side, selector };
  throw new UsageError(
    `"${input}" is not a target. Write a package (Shop-Core), a class (Cart) or a method (Cart>>add:, Cart class>>new).`,
  );
}

/** For where a bare name can only be a class, as in a definition's key. */
export function parseReference(input: string): Reference {
  const target = parseTarget(input);
  return target.kind === 'method' ? target : { kind: target.isPackage ? 'package' : 'class', name: target.name };
}

/** Takes `add:`, `#add:` and a whole pattern, such as `at: key put: value`. */
export function parseSelector(input: string): string | undefined {
  const text = requireShort(input, 'A selector').trim().replace(/^#/, '');
  if (SELECTOR.test(text)) return text;
  const selector = text.match(/[\p{L}\d_]+:/gu)?.join('') ?? /^([^\p{L}\d_\s]+)\s*[\p{L}\d_]+$/u.exec(text)?.[1];
  return selector && SELECTOR.test(selector) ? selector : undefined;
}

export function referenceName(reference: Reference): string {
  return reference.kind === 'method' ? methodName(reference) : reference.name;
}

/** The same key as `keyOf` gives the definition. */
export function referenceKey(reference: Reference): string {
  return reference.kind === 'package' ? `package ${reference.name}` : referenceName(reference);
}

/** A reference with none of a definition's other fields. */
export function referenceTo(reference: Reference): Reference {
  if (reference.kind !== 'method') return { kind: reference.kind, name: reference.name };
  const { className, side, selector } = reference;
  return { kind: 'method', className, side, selector };
}
