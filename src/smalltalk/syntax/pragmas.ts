import type { PragmaNode } from './ast.ts';
import { parseLiteral } from './literals.ts';
import { isConstant } from './names.ts';
import type { TokenParser } from './token-parser.ts';

export function parsePragmas(tokens: TokenParser): PragmaNode[] {
  const pragmas: PragmaNode[] = [];
  while (tokens.atBinary('<')) pragmas.push(pragma(tokens));
  return pragmas;
}

function pragma(tokens: TokenParser): PragmaNode {
  const start = tokens.start;
  tokens.advance();
  const selectorStart = tokens.start;
  const args: PragmaNode['arguments'] = [];
  let selector = '';
  if (tokens.at('identifier') && !isConstant(tokens.source())) selector = tokens.take();
  else if (tokens.at('binary')) {
    selector = tokens.take();
    args.push(argument(tokens, false));
  } else {
    if (!tokens.at('keyword')) tokens.fail('the selector of a pragma');
    const isPrimitive = tokens.source() === 'primitive:';
    while (tokens.at('keyword')) {
      selector += tokens.take();
      args.push(argument(tokens, isPrimitive));
    }
  }
  if (!tokens.atBinary('>')) tokens.fail('> to end the pragma');
  tokens.advance();
  return { kind: 'pragma', start, end: tokens.previousEnd, selector, selectorStart, arguments: args };
}

function argument(tokens: TokenParser, allowsName: boolean): PragmaNode['arguments'][number] {
  const expected = "a literal as the pragma's argument";
  return parseLiteral(tokens) ?? (allowsName ? tokens.variable(expected) : tokens.fail(expected));
}
