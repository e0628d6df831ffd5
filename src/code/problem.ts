/** A place in a file of the checkout. The path is relative to the project's root, with `/`. Lines count from 1. */
export interface Place {
  file: string;
  line: number;
}

/** Something wrong in a file. Columns count code points, from 1. */
export interface Problem extends Place {
  column: number;
  severity: 'error' | 'warning';
  /** A stable name for the kind, such as `syntax` or `unused-temporary`. */
  rule: string;
  message: string;
}

export function formatProblem({ file, line, column, message }: Problem): string {
  return `${file}:${line}:${column}: ${message}`;
}
