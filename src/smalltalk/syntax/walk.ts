import type { BlockNode, MethodNode, SyntaxNode, VariableNode } from './ast.ts';

/** A name that a method or a block declares. */
export interface Binding {
  declaration: VariableNode;
  /** A `primitiveError` is the `code` of `<primitive: 9 error: code>`. */
  role: 'argument' | 'temporary' | 'primitiveError';
  owner: MethodNode | BlockNode;
  /** The earlier declaration of the same name that this one hides. */
  hides: Binding | undefined;
}

export interface Visitor {
  /** Every node but the variables and the bytes of a byte array, parents first. */
  node?(node: Exclude<SyntaxNode, VariableNode>): void;
  declare?(binding: Binding): void;
  /** Every use of a name, in source order. It has no binding when the method does not declare it. */
  use?(variable: VariableNode, binding: Binding | undefined, assigned: boolean): void;
}

/** Nodes to visit, and between them the bindings whose scope ends there. */
type Pending = (SyntaxNode | Binding[])[];

/** Visits a tree and resolves its names. It does not recurse, because a chain of sends can be of any depth. */
export function walk(root: SyntaxNode, visitor: Visitor): void {
  const scope = new Map<string, Binding | undefined>();
  const pending: Pending = [root];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (Array.isArray(next)) {
      for (const binding of next.reverse()) scope.set(binding.declaration.name, binding.hides);
    } else if (next.kind === 'variable') visitor.use?.(next, scope.get(next.name), false);
    else {
      visitor.node?.(next);
      if (next.kind === 'assignment') visitor.use?.(next.variable, scope.get(next.variable.name), true);
      else if (next.kind === 'method' || next.kind === 'block') pending.push(declareAll(next, scope, visitor));
      pushChildren(next, pending);
    }
  }
}

function declareAll(owner: Binding['owner'], scope: Map<string, Binding | undefined>, visitor: Visitor): Binding[] {
  const bindings: Binding[] = [];
  const declare = (declaration: VariableNode, role: Binding['role']): void => {
    const binding = { declaration, role, owner, hides: scope.get(declaration.name) };
    scope.set(declaration.name, binding);
    bindings.push(binding);
    visitor.declare?.(binding);
  };
  for (const argument of owner.arguments) declare(argument, 'argument');
  for (const temporary of owner.body.temporaries) declare(temporary, 'temporary');
  const errorCode = owner.kind === 'method' ? primitiveErrorOf(owner) : undefined;
  if (errorCode) declare(errorCode, 'primitiveError');
  return bindings;
}

function primitiveErrorOf(method: MethodNode): VariableNode | undefined {
  const primitive = method.pragmas.find(({ selector }) => selector.startsWith('primitive:'));
  const argument = primitive?.arguments[primitive.selector.split(':').indexOf('error')];
  if (argument?.kind !== 'literal') return argument?.kind === 'variable' ? argument : undefined;
  return { kind: 'variable', start: argument.start, end: argument.end, name: argument.value };
}

function pushChildren(node: SyntaxNode, pending: Pending): void {
  switch (node.kind) {
    case 'send':
      pushReversed(node.arguments, pending);
      pending.push(node.receiver);
      break;
    case 'cascade':
      for (const message of node.messages.toReversed()) pushReversed(message.arguments, pending);
      pending.push(node.receiver);
      break;
    case 'return':
    case 'assignment':
      pending.push(node.value);
      break;
    case 'sequence':
    case 'braceArray':
      pushReversed(node.statements, pending);
      break;
    case 'block':
      pending.push(node.body);
      break;
    case 'method':
      pending.push(node.body);
      pushReversed(node.pragmas, pending);
      break;
    case 'literalArray':
      if (!node.isByteArray) pushReversed(node.items, pending);
      break;
    case 'pragma':
      for (const argument of node.arguments.toReversed()) if (argument.kind !== 'variable') pending.push(argument);
      break;
  }
}

function pushReversed(nodes: readonly SyntaxNode[], pending: Pending): void {
  for (let index = nodes.length - 1; index >= 0; index--) pending.push(nodes[index] as SyntaxNode);
}
