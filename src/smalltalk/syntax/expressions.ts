import type { BlockNode, BraceArrayNode, Expression, Statement, VariableNode } from './ast.ts';
import { ExpressionBuilder } from './expression-builder.ts';
import { parseLiteral } from './literals.ts';
import { isConstant } from './names.ts';
import { SmalltalkSyntaxError } from './syntax-error.ts';
import type { TokenParser } from './token-parser.ts';

// Only brackets recurse here, and their depth is limited. Chains of any length are read by loops.

export function parseTemporaries(tokens: TokenParser): VariableNode[] {
  const temporaries: VariableNode[] = [];
  if (!tokens.atBar()) return temporaries;
  tokens.advanceOneCharacter();
  while (!tokens.atBar()) temporaries.push(tokens.variable('the name of a temporary, or | to end them'));
  tokens.advanceOneCharacter();
  return temporaries;
}

/** Stops at the first token that cannot go on with the statements. The caller knows which one may. */
export function parseStatements(tokens: TokenParser): Statement[] {
  const statements: Statement[] = [];
  do {
    while (tokens.at('.')) tokens.advance();
    if (tokens.atCloser()) break;
    if (tokens.atBar()) {
      throw new SmalltalkSyntaxError('Temporaries are declared once, before the first statement', tokens.start);
    }
    if (tokens.at('^')) {
      const start = tokens.start;
      tokens.advance();
      const value = parseAssignment(tokens);
      statements.push({ kind: 'return', start, end: tokens.previousEnd, value });
    } else statements.push(parseAssignment(tokens));
  } while (tokens.at('.') || tokens.atMistakenEnd());
  return statements;
}

/** A whole expression, with any assignments in front of it. */
export function parseAssignment(tokens: TokenParser): Expression {
  const builder = new ExpressionBuilder(tokens);
  for (;;) {
    const start = tokens.start;
    const expression = builder.add(primary(tokens), start);
    if (expression) return expression;
  }
}

function primary(tokens: TokenParser): Expression {
  if (tokens.at('identifier')) return named(tokens);
  if (tokens.at('[')) return block(tokens);
  if (tokens.at('{')) return braceArray(tokens);
  if (!tokens.at('(')) return parseLiteral(tokens) ?? tokens.fail('an expression');
  const start = tokens.open(')');
  const inner = parseAssignment(tokens);
  tokens.close(start, 'a message or )');
  return inner;
}

function named(tokens: TokenParser): Expression {
  const { start, end } = tokens;
  const name = tokens.take();
  if (isConstant(name)) return { kind: 'literal', start, end, type: 'constant', value: name };
  return { kind: 'variable', start, end, name };
}

function block(tokens: TokenParser): BlockNode {
  const start = tokens.open(']');
  const args = blockArguments(tokens);
  const bodyStart = tokens.previousEnd;
  const temporaries = parseTemporaries(tokens);
  const statements = parseStatements(tokens);
  const end = tokens.close(start, 'a period or ]');
  const body = { kind: 'sequence', start: bodyStart, end: end - 1, temporaries, statements } as const;
  return { kind: 'block', start, end, arguments: args, body };
}

function blockArguments(tokens: TokenParser): VariableNode[] {
  const args: VariableNode[] = [];
  while (tokens.at(':')) {
    tokens.advance();
    args.push(tokens.variable('the name of a block argument'));
  }
  if (args.length === 0 || tokens.at(']')) return args;
  if (!tokens.atBar()) tokens.fail("| after the block's arguments");
  tokens.advanceOneCharacter();
  return args;
}

function braceArray(tokens: TokenParser): BraceArrayNode {
  const start = tokens.open('}');
  const statements = parseStatements(tokens);
  return { kind: 'braceArray', start, end: tokens.close(start, 'a period or }'), statements };
}
