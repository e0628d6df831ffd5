/** Text that is not Smalltalk. The message says what was expected, and holds no position. */
export class SmalltalkSyntaxError extends Error {
  override name = 'SmalltalkSyntaxError';
  /** In UTF-16 units, into the text that was parsed. */
  readonly offset: number;

  constructor(message: string, offset: number) {
    super(message);
    this.offset = offset;
  }
}
