import type { Expression, MethodNode, SequenceNode, VariableNode } from './ast.ts';
import { parseAssignment, parseStatements, parseTemporaries } from './expressions.ts';
import { parsePragmas } from './pragmas.ts';
import { SmalltalkSyntaxError } from './syntax-error.ts';
import { TokenParser } from './token-parser.ts';

// Every parse answers a tree or throws a SmalltalkSyntaxError for the first fault.

/** A method as the image holds it: the pattern, then the body with no brackets around it. */
export function parseMethod(source: string): MethodNode {
  const tokens = new TokenParser(source, 0);
  const method = methodAfter(parsePattern(tokens), tokens);
  tokens.expectEnd('a period between statements');
  return method;
}

/** What a playground evaluates: temporaries and statements. */
export function parseScript(source: string): SequenceNode {
  const tokens = new TokenParser(source, 0);
  const temporaries = parseTemporaries(tokens);
  parsePragmas(tokens);
  const statements = parseStatements(tokens);
  tokens.expectEnd('a period between statements');
  return { kind: 'sequence', start: 0, end: source.length, temporaries, statements };
}

/** Exactly one expression, such as a trait composition or a slot definition. */
export function parseExpression(source: string): Expression {
  const tokens = new TokenParser(source, 0);
  const expression = parseAssignment(tokens);
  tokens.expectEnd('the end of the expression');
  return expression;
}

/** Runs a parse, and answers its syntax error instead of throwing it. */
export function tryParse<Tree>(parse: () => Tree): Tree | SmalltalkSyntaxError {
  try {
    return parse();
  } catch (error) {
    if (error instanceof SmalltalkSyntaxError) return error;
    throw error;
  }
}

export interface TonelMethod {
  method: MethodNode;
  openBracket: number;
  closeBracket: number;
}

/** Parses `pattern [ body ]` in place in a Tonel file. Nothing after the closing bracket is read. */
export function parseTonelMethod(text: string, patternStart: number): TonelMethod {
  const tokens = new TokenParser(text, patternStart);
  const pattern = parsePattern(tokens);
  const openBracket = enterTonelBody(tokens);
  try {
    const method = methodAfter(pattern, tokens);
    if (!tokens.at(']')) {
      tokens.expectEnd('a period or ]');
      throw neverClosed(openBracket);
    }
    return { method, openBracket, closeBracket: tokens.start };
  } catch (error) {
    throw error instanceof SmalltalkSyntaxError && isInMetadata(text, error.offset) ? neverClosed(openBracket) : error;
  }
}

/** Tonel's writer ends a header at a space, so `size^3` is written as `size^3 [`, with code before the bracket. */
const REST_OF_HEADER = /[^\s[]+ \[/y;

function enterTonelBody(tokens: TokenParser): number {
  if (tokens.at('[')) {
    tokens.advance();
    return tokens.previousEnd - 1;
  }
  REST_OF_HEADER.lastIndex = tokens.previousEnd;
  const startsBody = tokens.at('^') || tokens.atBar() || tokens.atBinary('<');
  if (!startsBody || !REST_OF_HEADER.test(tokens.text)) tokens.fail("[ after the method's pattern");
  tokens.ignoredOffset = REST_OF_HEADER.lastIndex - 1;
  return tokens.ignoredOffset;
}

/** A fault in the next method's `{ #category : … }` means that this method ran on into it. */
function isInMetadata(text: string, offset: number): boolean {
  const brace = text.lastIndexOf('{', offset);
  const metadata = /^[\r\n]\{\s*#category\s*:/.exec(text.slice(brace - 1, brace + 40));
  return metadata !== null && offset < brace + metadata[0].length;
}

function neverClosed(openBracket: number): SmalltalkSyntaxError {
  return new SmalltalkSyntaxError('The [ opened here is never closed', openBracket);
}

/** The `]` that matches the `[` at `openBracket`, found as Pharo's Tonel reader finds it: without parsing. */
export function skipTonelMethod(text: string, openBracket: number): number | undefined {
  let brackets = 0;
  let literalArrays = 0;
  for (let offset = openBracket; offset < text.length; offset++) {
    const character = text[offset];
    if (character === '$') offset++;
    else if (character === "'" || character === '"') {
      offset = text.indexOf(character, offset + 1);
      if (offset < 0) return undefined;
    } else if (character === '(' && (literalArrays > 0 || text[offset - 1] === '#')) literalArrays++;
    else if (literalArrays > 0) literalArrays -= character === ')' ? 1 : 0;
    else if (character === '[') brackets++;
    else if (character === ']' && --brackets === 0) return offset;
  }
  return undefined;
}

type Pattern = Pick<MethodNode, 'start' | 'selector' | 'arguments' | 'patternEnd'>;

function parsePattern(tokens: TokenParser): Pattern {
  const start = tokens.start;
  const args: VariableNode[] = [];
  let selector = '';
  if (tokens.at('identifier')) selector = tokens.take();
  else if (tokens.at('binary')) {
    selector = tokens.take();
    args.push(tokens.variable('the name of an argument'));
  } else {
    if (!tokens.at('keyword')) tokens.fail("the method's selector");
    while (tokens.at('keyword')) {
      selector += tokens.take();
      args.push(tokens.variable('the name of an argument'));
    }
  }
  return { start, selector, arguments: args, patternEnd: tokens.previousEnd };
}

function methodAfter({ start, selector, arguments: args, patternEnd }: Pattern, tokens: TokenParser): MethodNode {
  const bodyStart = tokens.previousEnd;
  const leadingPragmas = parsePragmas(tokens);
  const temporaries = parseTemporaries(tokens);
  const pragmas = leadingPragmas.concat(parsePragmas(tokens));
  const statements = parseStatements(tokens);
  const end = tokens.start;
  const body: SequenceNode = { kind: 'sequence', start: bodyStart, end, temporaries, statements };
  return { kind: 'method', start, end, selector, arguments: args, patternEnd, pragmas, body };
}
