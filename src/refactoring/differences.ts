// Where two trees of one method differ, as deep down as they can be followed side by side.
import { diffArrays } from 'diff';
import type { SequenceNode, Statement } from '../smalltalk/syntax/ast.ts';
import { shapeOf } from './shape.ts';

/** Neighbouring statements that go, and those that come in their place. One of the lists may be empty. */
export interface Run {
  removed: Statement[];
  added: Statement[];
  /** The old statements on either side. */
  previous: Statement | undefined;
  next: Statement | undefined;
}

export interface Differences {
  /** The bodies of the method and of those blocks that have changed. */
  bodies: Pair<SequenceNode>[];
  runs: Run[];
  expressions: Pair<Statement>[];
}

type Pair<Node> = [old: Node, changed: Node];

export function differencesOf(old: SequenceNode, changed: SequenceNode): Differences {
  const found: Differences = { bodies: [], runs: [], expressions: [] };
  compareBodies(old, changed, found);
  return found;
}

/** Those that an expression or a return is made of. A block has a body instead. */
export function partsOf(node: Statement): Statement[] {
  switch (node.kind) {
    case 'send':
      return [node.receiver, ...node.arguments];
    case 'cascade':
      return [node.receiver, ...node.messages.flatMap((message) => message.arguments)];
    case 'assignment':
    case 'return':
      return [node.value];
    case 'braceArray':
      return node.statements;
    default:
      return [];
  }
}

function compareBodies(old: SequenceNode, changed: SequenceNode, found: Differences): void {
  found.bodies.push([old, changed]);
  const [before, after] = [old.statements, changed.statements];
  let [inOld, inNew] = [0, 0];
  const ends: Pair<number> = [before.length, after.length];
  for (const [oldIndex, newIndex] of [...pairedIndices(before, after), ends]) {
    const [removed, added] = [before.slice(inOld, oldIndex), after.slice(inNew, newIndex)];
    const [next, twin] = [before[oldIndex], after[newIndex]];
    if (removed.length + added.length > 0) found.runs.push({ removed, added, previous: before[inOld - 1], next });
    if (next && twin) compare(next, twin, found);
    [inOld, inNew] = [oldIndex + 1, newIndex + 1];
  }
}

function compare(old: Statement, changed: Statement, found: Differences): void {
  if (shapeOf(old) === shapeOf(changed)) return;
  if (outlineOf(old) !== outlineOf(changed)) found.expressions.push([old, changed]);
  else if (old.kind === 'block' && changed.kind === 'block') compareBodies(old.body, changed.body, found);
  else for (const [index, part] of partsOf(old).entries()) compare(part, partsOf(changed)[index] as Statement, found);
}

/** Equal statements, and between those the ones with the same outline. */
function pairedIndices(before: Statement[], after: Statement[]): Pair<number>[] {
  const pairs: Pair<number>[] = [];
  let [inOld, inNew] = [0, 0];
  const ends: Pair<number> = [before.length, after.length];
  for (const [oldIndex, newIndex] of [...commonIndices(before.map(shapeOf), after.map(shapeOf)), ends]) {
    const alike = commonIndices(
      before.slice(inOld, oldIndex).map(outlineOf),
      after.slice(inNew, newIndex).map(outlineOf),
    );
    pairs.push(...alike.map(([a, b]): Pair<number> => [inOld + a, inNew + b]), [oldIndex, newIndex]);
    [inOld, inNew] = [oldIndex + 1, newIndex + 1];
  }
  return pairs.slice(0, -1);
}

/** Matched from the end, since a refactoring adds and removes statements ahead of the one that it changes. */
function commonIndices(before: string[], after: string[]): Pair<number>[] {
  const pairs: Pair<number>[] = [];
  let [inOld, inNew] = [before.length, after.length];
  for (const { added, removed, count } of diffArrays(before.toReversed(), after.toReversed())) {
    if (removed) inOld -= count;
    else if (added) inNew -= count;
    else for (let index = 0; index < count; index++) pairs.unshift([--inOld, --inNew]);
  }
  return pairs;
}

/** The same for nodes that differ only in their parts or their bodies. */
function outlineOf(node: Statement): string {
  switch (node.kind) {
    case 'send':
      return `send ${node.selector}`;
    case 'cascade':
      return `cascade ${node.messages.map(({ selector }) => selector).join(' ')}`;
    case 'assignment':
      return `assignment ${node.variable.name}`;
    case 'block':
      return `block ${node.arguments.map(({ name }) => name).join(' ')}`;
    case 'braceArray':
      return `braceArray ${node.statements.length}`;
    case 'return':
      return node.kind;
    default:
      return shapeOf(node);
  }
}
