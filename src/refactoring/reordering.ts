// Pharo's engine moves a temporary's expression, or an argument, without asking whether it means the same in the new place.
import type { Plan } from '../editing/plan.ts';
import type { AssignmentNode, Expression, MethodNode, Span } from '../smalltalk/syntax/ast.ts';
import { parseMethod } from '../smalltalk/syntax/parser.ts';
import { walk } from '../smalltalk/syntax/walk.ts';
import { listSome } from '../support/text.ts';
import { contains, type Effect, Effects } from './effects.ts';
import { bodyAround, sendsIn, twinsIn } from './occurrences.ts';

/** The globals that no send is expected to assign. */
export async function constantsOf({ codeBase }: Plan): Promise<Set<string>> {
  return new Set([...(await codeBase.names('class')), 'Smalltalk', 'Transcript']);
}

/** Warnings for inlining the temporary that is assigned at `span`. */
export function risksOfInlining(source: string, span: Span, constants: ReadonlySet<string>): string[] {
  const method = parseMethod(source);
  const effects = new Effects(method, constants);
  const assignment = assignmentAt(method, span);
  const { value, variable } = assignment;
  const assigned = effects.all.find(({ kind, start }) => kind === 'assignment' && start === assignment.start);
  const reads = effects.all.filter(
    (effect) => effect.kind === 'read' && assigned?.kind === 'assignment' && effect.variable === assigned.variable,
  );
  const subject = `The expression of ${variable.name}`;
  const moved = effectsOf(value, effects);
  const warnings: string[] = [];
  if (!isName(value)) {
    if (reads.length > 1)
      warnings.push(`${variable.name} is read ${reads.length} times, so its expression would be evaluated that often.`);
    const isStatement = bodyAround(method, assignment).statements.includes(assignment);
    if (!isStatement && reads.length === 1)
      warnings.push(`${subject} would be evaluated twice, since the value of the assignment is used too.`);
    if (isStatement && reads.length === 0 && moved.some(acts))
      warnings.push(`${variable.name} is never read, so its expression would no longer be evaluated.`);
  }
  const home = effects.blockAround(assignment);
  const strays = reads.filter((read) => effects.blockAround(read) !== home);
  if (home && strays.some((read) => !contains(home, read))) warnings.push(crossing(subject, 'out of'));
  else if (strays.length > 0 && !isFixed(value, value.end, effects)) warnings.push(crossing(subject, 'into'));
  const passed = effects.between(assignment.end, reads.at(-1)?.start ?? 0).filter((effect) => !reads.includes(effect));
  return [...warnings, ...passing(`${subject} would be evaluated after`, moved, passed, effects)];
}

/** Warnings for extracting an expression. The engine replaces its twins too, and assigns before the first's statement. */
export function risksOfExtracting(source: string, span: Span, constants: ReadonlySet<string>): string[] {
  const method = parseMethod(source);
  const effects = new Effects(method, constants);
  const twins = twinsIn(method, span);
  const [first, last] = [twins[0], twins.at(-1)];
  if (!first || !last) return [];
  const body = bodyAround(method, span);
  const start = body.statements.find((statement) => contains(statement, first))?.start ?? first.start;
  const moved = effectsOf(first, effects);
  const subject = 'The expression';
  const warnings: string[] = [];
  if (twins.length > 1 && (moved.some(acts) || makesObject(first) || isAssignedTwice(twins, method)))
    warnings.push(`${subject} occurs ${twins.length} times, and would be evaluated once for all of them.`);
  const home = effects.blockAround(span);
  if (twins.some((twin) => effects.blockAround(twin) !== home) && !isFixed(first, start, effects))
    warnings.push(crossing(subject, 'out of'));
  // The engine also replaces a variable where it is assigned.
  const end =
    first.kind === 'variable' ? Math.max(last.start, ...assignmentEnds(first.name, body, effects)) : last.start;
  const passed = effects.between(start, end).filter((effect) => !twins.some((twin) => contains(twin, effect)));
  return [...warnings, ...passing(`${subject} would be evaluated before`, moved, passed, effects)];
}

/** What becomes of the arguments of the send whose selector is at an offset, when only those of `order` stay, in that order. */
export function riskOfRearranging(
  source: string,
  offset: number,
  order: number[],
  constants: ReadonlySet<string>,
): 'dropped' | 'reordered' | undefined {
  const method = parseMethod(source);
  const effects = new Effects(method, constants);
  const send = sendsIn(method).find(({ selectorStart }) => selectorStart === offset);
  const ofArguments = send?.arguments.map((each) => effectsOf(each, effects)) ?? [];
  if (ofArguments.some((own, index) => !order.includes(index + 1) && own.some(acts))) return 'dropped';
  const at = (place: number): Effect[] => ofArguments[place - 1] ?? [];
  // Asked both ways, so that a send is not taken to change a variable which it cannot reach.
  const clash = (a: number, b: number): boolean =>
    at(a).some((one) => at(b).some((other) => effects.clash(one, other) && effects.clash(other, one)));
  const isReordered = order.some((a, index) => order.slice(index + 1).some((b) => b < a && clash(a, b)));
  return isReordered ? 'reordered' : undefined;
}

function assignmentAt(method: MethodNode, { start }: Span): AssignmentNode {
  const found: AssignmentNode[] = [];
  walk(method, { node: (node) => node.kind === 'assignment' && node.start === start && found.push(node) });
  return found[0] as AssignmentNode;
}

function assignmentEnds(name: string, span: Span, effects: Effects): number[] {
  return effects
    .within(span)
    .flatMap((effect) => (effect.kind === 'assignment' && effect.name === name ? effect.end : []));
}

/** To make a block is not to run it. */
function effectsOf(expression: Expression, effects: Effects): Effect[] {
  return expression.kind === 'block' ? [] : effects.within(expression);
}

function acts({ kind }: Effect): boolean {
  return kind === 'action' || kind === 'assignment' || kind === 'return';
}

function makesObject(expression: Expression): boolean {
  return expression.kind === 'braceArray' || (expression.kind === 'send' && [',', '->'].includes(expression.selector));
}

/** Two variables would then share what each had its own of, as with the sum of two vectors. */
function isAssignedTwice(twins: Expression[], method: MethodNode): boolean {
  let count = 0;
  walk(method, {
    node: (node) => node.kind === 'assignment' && !isName(node.value) && twins.includes(node.value) && count++,
  });
  return count > 1;
}

/** It makes no object and sends nothing. */
function isName({ kind }: Expression): boolean {
  return kind === 'literal' || kind === 'literalArray' || kind === 'variable';
}

/** Whether it is the same object whenever it is evaluated after an offset. */
function isFixed(expression: Expression, offset: number, effects: Effects): boolean {
  if (!isName(expression)) return false;
  const [use] = effects.within(expression);
  if (!use || !('variable' in use)) return true;
  const isAssignedLater = effects.all.some(
    (effect) => effect.kind === 'assignment' && effect.variable === use.variable && effect.end > offset,
  );
  return use.name !== 'thisContext' && !effects.isShared(use.variable) && !isAssignedLater;
}

function crossing(subject: string, way: 'into' | 'out of'): string {
  return `${subject} would move ${way} a block, which may run later, often or never.`;
}

function passing(opening: string, moved: Effect[], passed: Effect[], effects: Effects): string[] {
  const clashes = passed.filter((effect) => moved.some((each) => effects.clash(each, effect))).map(describe);
  return clashes.length > 0 ? [`${opening} ${listSome([...new Set(clashes)], 4)}, which may change the result.`] : [];
}

function describe(effect: Effect): string {
  if ('selector' in effect) return `the send of #${effect.selector}`;
  if (effect.kind === 'return') return 'a return';
  return effect.kind === 'read' ? `the read of ${effect.name}` : `the assignment to ${effect.name}`;
}
