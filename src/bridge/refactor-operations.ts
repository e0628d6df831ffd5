import type { ClassDefinition, MethodDefinition, MethodReference, Side } from '../code/definition.ts';
import type { Reference } from '../code/target.ts';

export type VariableList = 'instVars' | 'classVars' | 'classInstVars' | 'pools';

/** One of the changes that Pharo's refactoring engine would make, as PhAChangeTranslator gives it. */
export type RefactoringStep =
  | ({ step: 'method'; source: string; protocol?: string | null } & MethodReference)
  | ({ step: 'removeMethod' } & MethodReference)
  | {
      step: 'class';
      className: string;
      superclass: string;
      instVars: string[];
      classVars: string[];
      package: string | null;
      tag: string | null;
    }
  | { step: 'classFields'; className: string; fields: Partial<ClassDefinition> }
  | { step: 'removeClass'; className: string }
  | { step: 'renameClass'; className: string; to: string; dependents: string[] }
  | { step: 'addVariable' | 'removeVariable'; className: string; list: VariableList; name: string }
  | { step: 'renameVariable'; className: string; list: VariableList; name: string; to: string }
  | { step: 'renamePackage'; name: string; to: string };

export type Worked = { refusal: string } | { refusal?: undefined; steps: RefactoringStep[]; warnings: string[] };

export interface SelectorUse {
  position: number;
  isSymbol: boolean;
  /** Only a send to `self` or `super` shows which implementor it means. */
  meaning: 'family' | 'other' | 'unknown';
}

/** The packages that the engine sees. Without it, the whole image. */
type Scoped = { scope?: string[] };
type Owner = { className: string; side: Side };

export interface RecipeParams extends Partial<MethodReference> {
  recipe: string;
  name?: string;
  to?: string;
  variable?: string;
  destination?: Owner;
  /** The selector of the send in the range, where that goes to `self`. */
  sentToSelf?: string;
  /** A range of the method's source, in code points from 1. */
  start?: number;
  stop?: number;
}

export interface RefactorOperations {
  refactor: [Scoped & RecipeParams, Worked];
  selectorUses: [
    Scoped & MethodReference & { also: Owner[] },
    {
      family: MethodReference[];
      strangers: MethodReference[];
      relativesOutOfScope: MethodReference[];
      users: { method: MethodDefinition; uses: SelectorUse[] }[];
    },
  ];
  changeSelector: [
    Scoped &
      MethodReference & {
        also: Owner[];
        to: string;
        order: number[];
        variable?: string;
        value?: string;
        chosen: (MethodReference & { positions: number[] })[];
      },
    Worked,
  ];
  rewrite: [
    Scoped & { references?: Reference[]; pattern?: string; to?: string },
    Worked & { matches: { method: MethodDefinition; position: number }[] },
  ];
}
