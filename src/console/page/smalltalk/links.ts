import type { MethodDefinition } from '../../../code/definition.ts';
import { factsOf } from '../../../smalltalk/syntax/facts.ts';
import { parseMethod, tryParse } from '../../../smalltalk/syntax/parser.ts';
import { SmalltalkSyntaxError } from '../../../smalltalk/syntax/syntax-error.ts';

/** The selector that is sent at each offset of a method where a message starts. */
export function sendsIn({ source }: MethodDefinition): Map<number, string> {
  const method = tryParse(() => parseMethod(source));
  if (method instanceof SmalltalkSyntaxError) return new Map();
  return new Map(factsOf(method).sends.map(({ offset, name }) => [offset, name]));
}
