import type { CascadeNode, Expression, SendNode, VariableNode } from './ast.ts';
import { isConstant } from './names.ts';
import { SmalltalkSyntaxError } from './syntax-error.ts';
import type { TokenParser } from './token-parser.ts';

/**
 * Joins operands into one expression by the messages and assignments between them.
 * It keeps the sends that wait for an argument in fields, where a rule for each precedence would keep them on the
 * stack: those rules overflow Node's stack before brackets are 1,000 deep.
 */
export class ExpressionBuilder {
  private readonly tokens: TokenParser;
  private targets: VariableNode[] | undefined;
  private binary: SendNode | undefined;
  private keyword: SendNode | undefined;
  private cascade: CascadeNode | undefined;

  constructor(tokens: TokenParser) {
    this.tokens = tokens;
  }

  /** Takes an operand and reads what follows it. Answers the expression, or nothing where another operand is due. */
  add(operand: Expression, start: number): Expression | undefined {
    if (this.takeAssignmentTo(operand, start)) return undefined;
    const value = this.sendsAfter(operand, start);
    if (!value) return undefined;
    if (!this.cascade && !this.tokens.at(';')) return this.assigned(value);
    if (value === operand) {
      throw new SmalltalkSyntaxError('Expected a message before the ; of a cascade', this.tokens.start);
    }
    const cascade = this.cascadeAfter(value as SendNode);
    return cascade && this.assigned(cascade);
  }

  private takeAssignmentTo(operand: Expression, start: number): boolean {
    if (!this.tokens.at(':=') || this.binary || this.keyword) return false;
    if (operand.kind !== 'variable' || operand.start !== start) return false;
    this.targets ??= [];
    this.targets.push(operand);
    this.tokens.advance();
    return true;
  }

  private sendsAfter(operand: Expression, operandStart: number): Expression | undefined {
    const { tokens, binary } = this;
    let value = operand;
    while (tokens.at('identifier')) value = this.beginSend(value, operandStart);
    if (binary) {
      this.binary = undefined;
      value = this.withArgument(binary, value);
      // Each part of a cascade is one message.
      if (this.cascade && !this.keyword) return value;
    }
    const start = binary ? binary.start : operandStart;
    if (!tokens.atOperator()) return this.keywordsAfter(value, start);
    this.binary = this.beginSend(value, start);
    return undefined;
  }

  private keywordsAfter(value: Expression, start: number): Expression | undefined {
    const { tokens, keyword } = this;
    if (keyword) this.withArgument(keyword, value);
    if (!tokens.at('keyword')) {
      this.keyword = undefined;
      return keyword ?? value;
    }
    if (keyword) keyword.selector += tokens.take();
    else this.keyword = this.beginSend(value, start);
    return undefined;
  }

  private cascadeAfter(send: SendNode): CascadeNode | undefined {
    const { tokens } = this;
    const { start, receiver } = send;
    this.cascade ??= { kind: 'cascade', start, end: send.end, receiver, messages: [] };
    this.cascade.messages.push(send);
    while (tokens.at(';')) {
      tokens.advance();
      if (tokens.at('identifier') && !isConstant(tokens.source())) {
        this.cascade.messages.push(this.beginSend(receiver, start));
        continue;
      }
      if (tokens.at('keyword')) this.keyword = this.beginSend(receiver, start);
      else if (tokens.atOperator()) this.binary = this.beginSend(receiver, start);
      else tokens.fail('a message after the ; of a cascade');
      return undefined;
    }
    this.cascade.end = tokens.previousEnd;
    return this.cascade;
  }

  private beginSend(receiver: Expression, start: number): SendNode {
    const { start: selectorStart, end } = this.tokens;
    return { kind: 'send', start, end, receiver, selector: this.tokens.take(), selectorStart, arguments: [] };
  }

  private withArgument(send: SendNode, argument: Expression): SendNode {
    // Most sends have one argument, and a first push would reserve room for 17.
    if (send.arguments.length === 0) send.arguments = [argument];
    else send.arguments.push(argument);
    send.end = this.tokens.previousEnd;
    return send;
  }

  private assigned(expression: Expression): Expression {
    if (this.tokens.at(':=')) this.refuseAssignmentTo(expression);
    let value = expression;
    for (let variable = this.targets?.pop(); variable; variable = this.targets?.pop()) {
      value = { kind: 'assignment', start: variable.start, end: this.tokens.previousEnd, variable, value };
    }
    return value;
  }

  /** The usual cause is a missing period, which makes the next statement's variable read as a message. */
  private refuseAssignmentTo(target: Expression): never {
    let last: Expression | undefined = target.kind === 'cascade' ? target.messages.at(-1) : target;
    while (last?.kind === 'send' && last.arguments.length > 0) last = last.arguments.at(-1);
    if (last?.kind !== 'send' || last.end !== this.tokens.previousEnd) {
      throw new SmalltalkSyntaxError('Expected a variable, and nothing else, before :=', this.tokens.start);
    }
    const message = `Expected a period before ${last.selector}, because only a variable can be assigned`;
    throw new SmalltalkSyntaxError(message, last.selectorStart);
  }
}
