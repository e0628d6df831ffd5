import type { Agent, Sandbox } from '../support/sandbox.ts';

export const FILES = {
  Cart: 'src/Shop-Core/Cart.class.st',
  Customer: 'src/Shop-Core/Customer.class.st',
  Receipt: 'src/Shop-Reports/Receipt.class.st',
};
/** Classes in two packages, which one edit changes together. */
export const IN_CHECKOUT = Object.keys(FILES);
/** Classes that no file holds. */
export const OUTSIDE = ['Left', 'Right'];
export const DEFINE_OUTSIDE = OUTSIDE.map((name) => `(Object << #${name} package: 'Outside') install`).join('. ');

export interface Losses {
  lost: string[];
  halfApplied: string[];
}

/** A method of some classes that each change gives the next number, so a look tells whether one was lost. */
export class Stamp {
  acknowledged = 0;
  sent = 0;
  readonly selector: string;
  readonly classes: string[];
  readonly #make: (number: number) => Promise<boolean>;

  constructor(selector: string, classes: string[], make: (number: number) => Promise<boolean>) {
    this.selector = selector;
    this.classes = classes;
    this.#make = make;
  }

  static byEdit(agent: Pick<Agent, 'text'>, selector: string, classes: string[]) {
    return new Stamp(selector, classes, async (number) => {
      const source = classes.map((name) => `${name} >> ${selector} [ ^ ${number} ]`).join('\n');
      return /^(Added|Changed) /.test(await agent.text('edit', { source }));
    });
  }

  static byEvaluation(agent: Pick<Agent, 'text'>, selector: string, classes: string[]) {
    return new Stamp(selector, classes, async (number) => {
      const code = `${classes.map((name) => `${name} compile: '${selector} ^ ${number}'`).join('. ')}. ${number}`;
      return (await agent.text('evaluate', { code })).startsWith(`${number} `);
    });
  }

  async advance(): Promise<boolean> {
    const isAcknowledged = await this.#make(++this.sent);
    if (isAcknowledged) this.acknowledged = this.sent;
    return isAcknowledged;
  }

  /** Code that answers the number in each class, or 0. */
  get query(): string {
    const send = (name: string) => `[ ${name} basicNew ${this.selector} ] on: MessageNotUnderstood do: [ 0 ]`;
    return `{ ${this.classes.map(send).join('. ')} }`;
  }

  /** The numbers in an answer to `query`, unless that was cut short. */
  static numbersIn(answer: string): number[] | undefined {
    return /^#\(([\d ]+)\)/.exec(answer)?.[1].split(' ').map(Number);
  }

  inFiles(sandbox: Sandbox): number[] {
    const pattern = new RegExp(`>> ${this.selector} \\[\\s*\\^ (\\d+)`);
    const pathOf = (name: string) => FILES[name] ?? `src/Shop-Core/${name}.class.st`;
    return this.classes.map((name) => Number(pattern.exec(sandbox.read(pathOf(name)))?.[1] ?? 0));
  }

  judge(numbers: number[], where: string, losses: Losses): void {
    const facts = `${where}: ${this.selector} is ${numbers}, acknowledged ${this.acknowledged}, sent ${this.sent}`;
    if (!numbers.every((each) => each >= this.acknowledged)) losses.lost.push(facts);
    if (new Set(numbers).size > 1) losses.halfApplied.push(facts);
  }
}
