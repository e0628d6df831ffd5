import type { MethodDefinition, MethodReference, Side } from '../code/definition.ts';
import type { Reference } from '../code/target.ts';
import type { Critique } from './operations.ts';
import type { RefactoringStep } from './refactor-operations.ts';

/** Where it is written, and the selector under which the class has it, where that is another. */
export type UnderstoodMethod = MethodReference & { alias?: string };

/** A class or trait, with as much as a tree of them shows. */
export interface Relative {
  name: string;
  package: string;
  superclass: string;
  traits: string[];
  variables: string[];
  /** Whether it defines the selector that was asked about. */
  defines: boolean;
}

/** One reason why a package needs another: `subject`, in `from`, uses `className`, in `to`. */
export interface Link {
  kind: 'superclass' | 'trait' | 'pool' | 'extension' | 'reference';
  subject: Reference;
  from: string;
  to: string;
  className: string;
}

export interface FoundSelectors {
  /** The operands are the receiver and then the arguments, printed. */
  found: { selector: string; operands: string[] }[];
  tried: number;
  /** The selectors that were given up, because they did not answer in time. */
  slow: string[];
}

export interface Rule {
  /** That of its class. */
  name: string;
  title: string;
  group: string;
  severity: Critique['severity'];
  rationale: string;
}

/** What Pharo would do about a critique, or why it could not work that out. */
export type Fix = Critique & ({ steps: RefactoringStep[]; refusal?: undefined } | { refusal: string });

/** The operations behind browsing, coverage and Pharo's rules. */
export interface BrowseOperations {
  relatives: [{ name: string; side?: Side; selector?: string }, Relative[]];
  understood: [{ className: string; side: Side }, UnderstoodMethod[] | null];
  users: [{ pragma: string } | { className: string; side: Side; variable: string }, MethodDefinition[] | null];
  dependencies: [{ names: string[]; incoming: boolean }, Link[]];
  rules: [Record<string, never>, Rule[]];
  fixes: [{ references: Reference[]; deep: boolean; rules?: string[] }, Fix[]];
  findSelector: [
    { expressions: string[] },
    FoundSelectors | { expression: string; problem?: string; className?: string },
  ];
}
