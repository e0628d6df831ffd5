// What a method does, step by step, as far as its source tells, and which steps cannot change places.
import type { BlockNode, MethodNode, SendNode, Span, SyntaxNode } from '../smalltalk/syntax/ast.ts';
import { isPseudoVariable } from '../smalltalk/syntax/names.ts';
import { type Binding, walk } from '../smalltalk/syntax/walk.ts';

const selectors = (list: string): Set<string> => new Set(list.split(' '));

/** These look at no state. What their blocks do counts where it is written. */
const NEUTRAL = selectors(
  '== ~~ isNil notNil isNotNil not and: or: & | class yourself -> ifTrue: ifFalse: ifTrue:ifFalse: ifFalse:ifTrue: ' +
    'ifNil: ifNotNil: ifNil:ifNotNil: ifNotNil:ifNil:',
);
/** These change nothing, and their operands are mostly values that nothing changes. */
const ARITHMETIC = selectors('+ - * / // \\\\ < > <= >= = ~= @ , abs negated squared sqrt max: min: between:and:');
/** These change nothing, but answer what other sends may change. */
const QUERIES = selectors('size at: first second last isEmpty notEmpty isNotEmpty includes: includesKey:');
const RUNS_BLOCK = /^(?:(?:value:)+|(?:cull:)+|value|valueWithArguments:)$/;

/** A local by its declaration, and any other by its name. */
export type Variable = Binding | string;

/** Each takes effect at its `end`, so that is the order of evaluation. */
export type Effect = Span &
  (
    | { kind: 'read' | 'assignment'; name: string; variable: Variable }
    | { kind: 'arithmetic' | 'query' | 'action'; selector: string; operands: Span }
    | { kind: 'return' }
  );

type Access = Extract<Effect, { variable: Variable }>;
type Send = Extract<Effect, { selector: string }>;

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export class Effects {
  readonly all: Effect[] = [];
  readonly #blocks: BlockNode[] = [];
  /** Locals that a block uses which is kept for later, and which any send of `value` may therefore use. */
  readonly #captured = new Set<Variable>();

  /** `constants` are names that nothing assigns, such as those of classes. */
  constructor(method: MethodNode, constants: ReadonlySet<string>) {
    const passed = new Set<SyntaxNode>();
    const addSend = (send: SendNode, operands: Span): void => {
      for (const each of [send.receiver, ...send.arguments]) passed.add(each);
      const { selector, start, end } = send;
      const kind = ARITHMETIC.has(selector) ? 'arithmetic' : QUERIES.has(selector) ? 'query' : 'action';
      if (!NEUTRAL.has(selector)) this.all.push({ kind, selector, operands, start, end });
    };
    let assignmentEnd = 0;
    walk(method, {
      node: (node) => {
        if (node.kind === 'send') addSend(node, node);
        else if (node.kind === 'cascade') for (const send of node.messages) addSend(send, node);
        else if (node.kind === 'block') this.#blocks.push(node);
        else if (node.kind === 'assignment') assignmentEnd = node.end;
        else if (node.kind === 'return') this.all.push({ kind: 'return', start: node.start, end: node.end });
      },
      use: (use, binding, isAssigned) => {
        const { name, start } = use;
        const [kind, end] = isAssigned ? (['assignment', assignmentEnd] as const) : (['read', use.end] as const);
        if (binding || isAssigned || !constants.has(name))
          this.all.push({ kind, name, variable: binding ?? name, start, end });
        const isKept = (block: BlockNode): boolean => !passed.has(block) && contains(block, use);
        if (binding && this.#blocks.some((block) => isKept(block) && !contains(block, binding.declaration)))
          this.#captured.add(binding);
      },
    });
    this.all.sort((a, b) => a.end - b.end || b.start - a.start);
  }

  within(span: Span): Effect[] {
    return this.all.filter((effect) => contains(span, effect));
  }

  /** What takes effect after one offset, and no later than another. */
  between(start: number, end: number): Effect[] {
    return this.all.filter((effect) => effect.end > start && effect.end <= end);
  }

  /** The innermost block that a node is in, if any. */
  blockAround(node: Span): BlockNode | undefined {
    return this.#blocks.findLast((block) => block.start < node.start && node.end < block.end);
  }

  /** Whether code other than the method's own statements can assign it. */
  isShared(variable: Variable): boolean {
    if (typeof variable === 'string') return !isPseudoVariable(variable);
    return this.#captured.has(variable) && variable.role === 'temporary';
  }

  /** Whether it may matter that `moved` changes places with `passed`. */
  clash(moved: Effect, passed: Effect): boolean {
    if (moved.kind === 'return' || passed.kind === 'return')
      return [moved, passed].some(({ kind }) => kind === 'action' || kind === 'query' || kind === 'assignment');
    if ('variable' in moved) {
      if ('selector' in passed)
        return passed.kind === 'action' ? this.isShared(moved.variable) : this.#sendMeets(passed, moved);
      return moved.variable === passed.variable && (moved.kind === 'assignment' || passed.kind === 'assignment');
    }
    if ('variable' in passed) return this.#sendMeets(moved, passed);
    if (moved.kind !== 'action' && passed.kind !== 'action') return false;
    if (moved.kind !== 'arithmetic' && passed.kind !== 'arithmetic') return true;
    const named = new Set(this.#operandsOf(moved));
    return this.#operandsOf(passed).some((variable) => named.has(variable));
  }

  /** Only a send that is given `self`, or that runs a block, is taken to use the variables that it does not name. */
  #sendMeets(send: Send, { kind, variable }: Access): boolean {
    if (!this.isShared(variable) || (kind === 'read' && send.kind !== 'action')) return false;
    return RUNS_BLOCK.test(send.selector) || this.#operandsOf(send).some((each) => each === 'self' || each === 'super');
  }

  #operandsOf({ operands }: Send): Variable[] {
    return this.within(operands).flatMap((effect) => (effect.kind === 'read' ? effect.variable : []));
  }
}
