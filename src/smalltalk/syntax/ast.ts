/** Offsets in UTF-16 units; `end` is exclusive. A node's span leaves out the parentheses around it. */
export interface Span {
  start: number;
  end: number;
}

/** From the pattern to the end of the source, or to the closing bracket in a Tonel file. */
export interface MethodNode extends Span {
  kind: 'method';
  selector: string;
  arguments: VariableNode[];
  /** Where the last word of the pattern ends. */
  patternEnd: number;
  pragmas: PragmaNode[];
  body: SequenceNode;
}

export interface PragmaNode extends Span {
  kind: 'pragma';
  selector: string;
  selectorStart: number;
  /** Only `<primitive: …>` takes a bare name. */
  arguments: (LiteralNode | LiteralArrayNode | VariableNode)[];
}

export interface SequenceNode extends Span {
  kind: 'sequence';
  temporaries: VariableNode[];
  statements: Statement[];
}

export interface ReturnNode extends Span {
  kind: 'return';
  value: Expression;
}

export interface AssignmentNode extends Span {
  kind: 'assignment';
  variable: VariableNode;
  value: Expression;
}

export interface SendNode extends Span {
  kind: 'send';
  receiver: Expression;
  selector: string;
  /** Where the selector's first part starts. */
  selectorStart: number;
  arguments: Expression[];
}

/** `receiver first; second` has two messages. They share the receiver, and a walk visits only their arguments. */
export interface CascadeNode extends Span {
  kind: 'cascade';
  receiver: Expression;
  messages: SendNode[];
}

export interface BlockNode extends Span {
  kind: 'block';
  arguments: VariableNode[];
  body: SequenceNode;
}

/** `{ a. b }` */
export interface BraceArrayNode extends Span {
  kind: 'braceArray';
  statements: Statement[];
}

/** A declaration or a use of a name, `self` and the other pseudo-variables included. */
export interface VariableNode extends Span {
  kind: 'variable';
  name: string;
}

export interface LiteralNode extends Span {
  kind: 'literal';
  /** A `constant` is `nil`, `true` or `false`. */
  type: 'number' | 'string' | 'symbol' | 'character' | 'constant';
  /** The text without `#`, `$` or quoting. A number stays as it was written. */
  value: string;
}

export interface LiteralArrayNode extends Span {
  kind: 'literalArray';
  isByteArray: boolean;
  items: (LiteralNode | LiteralArrayNode)[];
}

export type Expression =
  AssignmentNode | SendNode | CascadeNode | BlockNode | BraceArrayNode | VariableNode | LiteralNode | LiteralArrayNode;

export type Statement = ReturnNode | Expression;

export type SyntaxNode = MethodNode | PragmaNode | SequenceNode | Statement;
