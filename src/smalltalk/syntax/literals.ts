import type { LiteralArrayNode, LiteralNode } from './ast.ts';
import { isConstant } from './names.ts';
import { isByte } from './numbers.ts';
import type { TokenParser } from './token-parser.ts';

/** The literal at the current token, if one starts there. */
export function parseLiteral(tokens: TokenParser): LiteralNode | LiteralArrayNode | undefined {
  switch (tokens.token) {
    case 'number':
      return literal(tokens, 'number', tokens.source());
    case 'string':
      return literal(tokens, 'string', unquoted(tokens.source()));
    case 'character':
      return literal(tokens, 'character', tokens.source().slice(1));
    case 'symbol':
      return symbol(tokens);
    case 'identifier':
      return isConstant(tokens.source()) ? literal(tokens, 'constant', tokens.source()) : undefined;
    case '#(':
      return literalArray(tokens);
    case '#[':
      return byteArray(tokens);
    default:
      return undefined;
  }
}

function literal(tokens: TokenParser, type: LiteralNode['type'], value: string): LiteralNode {
  const { start, end } = tokens;
  tokens.advance();
  return { kind: 'literal', start, end, type, value };
}

function symbol(tokens: TokenParser): LiteralNode {
  const source = tokens.source();
  if (isConstant(source)) return literal(tokens, 'constant', source);
  let first = 0;
  while (source[first] === '#') first++;
  const name = source.slice(first);
  return literal(tokens, 'symbol', name[0] === "'" ? unquoted(name) : name);
}

/** Source for a string that holds this text. */
export function stringLiteral(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

function unquoted(source: string): string {
  const text = source.slice(1, -1);
  return text.includes("'") ? text.replaceAll("''", "'") : text;
}

function literalArray(tokens: TokenParser): LiteralArrayNode {
  const wasInLiteralArray = tokens.inLiteralArray;
  tokens.inLiteralArray = true;
  const start = tokens.open(')');
  const items: LiteralArrayNode['items'] = [];
  while (!tokens.at(')') && !tokens.at('end')) {
    // Any other punctuation, brackets included, stands for a symbol.
    items.push(tokens.at('(') ? literalArray(tokens) : (parseLiteral(tokens) ?? symbol(tokens)));
  }
  tokens.inLiteralArray = wasInLiteralArray;
  return { kind: 'literalArray', start, end: tokens.close(start, ')'), isByteArray: false, items };
}

function byteArray(tokens: TokenParser): LiteralArrayNode {
  const start = tokens.open(']');
  const items: LiteralNode[] = [];
  while (tokens.at('number')) {
    const number = tokens.source();
    if (!isByte(number)) break;
    items.push(literal(tokens, 'number', number));
  }
  const end = tokens.close(start, 'an integer from 0 to 255, or ]');
  return { kind: 'literalArray', start, end, isByteArray: true, items };
}
