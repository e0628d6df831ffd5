import type { MethodDefinition } from '../code/definition.ts';
import { factsOf } from '../smalltalk/syntax/facts.ts';
import { parseMethod, tryParse } from '../smalltalk/syntax/parser.ts';
import { SmalltalkSyntaxError } from '../smalltalk/syntax/syntax-error.ts';
import type { CodeView } from './code-view.ts';
import type { Finding } from './finding.ts';

/** Names from other languages that some far corner of Pharo implements, so that no search finds them missing. */
export const FALSE_FRIENDS: ReadonlyMap<string, [receiver: string, meant: string]> = new Map([
  ['length', ['Collection', 'size']],
  ['map:', ['Collection', 'collect:']],
  ['filter:', ['Collection', 'select:']],
  ['groupBy:', ['Collection', 'groupedBy:']],
  ['sortedBy:', ['Collection', 'sorted:']],
  ['zip:', ['SequenceableCollection', 'with:collect:']],
  ['mod:', ['Number', '\\\\']],
  ['pow:', ['Number', 'raisedTo:']],
  ['toString', ['Object', 'printString']],
]);

/** The receiver's class is unknown, so these are only hints. A selector that the project implements gets none. */
export function checkFalseFriends(view: CodeView, method: MethodDefinition): Finding[] {
  const tree = tryParse(() => parseMethod(method.source));
  if (tree instanceof SmalltalkSyntaxError) return [];
  return factsOf(tree).sends.flatMap(({ name, offset, receiver }): Finding[] => {
    const friend = FALSE_FRIENDS.get(name);
    if (!friend || receiver !== 'other' || [...(view.implementorsOf?.(name) ?? [])].length > 0) return [];
    const message = `${friend[0]} has no #${name}. If that is the receiver, send ${friend[1]} instead.`;
    return [{ severity: 'information', rule: 'false-friend', message, offset }];
  });
}
