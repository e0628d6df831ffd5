import type { Rename } from '../code/change.ts';
import type { ClassDefinition, Definition, MethodDefinition, MethodReference, Side } from '../code/definition.ts';
import type { Step } from '../code/load-order.ts';
import type { Reference } from '../code/target.ts';
import type { BrowseOperations } from './browse-operations.ts';
import type { ContextOperations } from './context-operations.ts';
import type { DebugOperations } from './debug-operations.ts';
import type { ExtensionOperations } from './extension-operations.ts';
import type { LoadOperations } from './load-operations.ts';
import type { RefactorOperations } from './refactor-operations.ts';

export interface Frame extends MethodReference {
  isBlock: boolean;
  isScript: boolean;
  receiverClass: string;
  /** The selector under which a trait's method runs, where that is not its own. */
  alias?: string;
  /** How often the frame repeats, among the first thousand. */
  times: number;
  /** Within the method's source, for scripts and the project's own methods. */
  line?: number;
  text?: string;
}

/** Why work did not finish. The keeper gives the last three kinds, where the bridge could not answer. */
export interface Failure {
  kind: 'error' | 'dialog' | 'timeout' | 'recursion' | 'cancelled' | 'terminated' | 'hung' | 'busy' | 'died';
  errorClass?: string;
  message?: string;
  stack?: Frame[];
  notUnderstood?: { selector: string; receiverClass: string; understood: string[] };
  /** What the job was doing when it was interrupted, and what it had found by then. */
  step?: string | null;
  partial?: unknown;
  /** It spent most of its time waiting for a turn, while other code had suspended announcements or was changing code. */
  heldUp?: { cause: 'suspension' | 'change'; hasBegun: boolean };
  /** Where the stack is kept for the debugger. */
  handle?: string;
  /** The stack as the VM printed it, or the VM's last words. */
  output?: string;
  /** The VM was killed from outside. */
  isKilled?: boolean;
}

/** Its position counts code points from 1, as Pharo does. */
export interface CompilerNotice {
  message: string;
  position?: number;
  undeclared?: string | null;
}

export type StepNotice = CompilerNotice & { step: number };

export interface ImageChange {
  key: string;
  before: Definition | null;
  after: Definition | null;
  cause: 'edit' | 'load' | 'deprecation';
}

export interface Critique {
  subject: Reference;
  rule: string;
  severity: 'error' | 'warning' | 'information';
  title: string;
  position: number | null;
}

export interface TestOutcome {
  name: string;
  status: 'failed' | 'error' | 'skipped' | 'expectedFailure' | 'unexpectedPass';
  failure?: Failure;
  expected?: string;
  actual?: string;
  reason?: string;
}

export interface TestRun {
  total: number;
  /** How many tests have been started, skipped ones included. */
  position: number;
  passed: number;
  outcomes: TestOutcome[];
  /** Each test that ended, with its milliseconds, where the run was `timed`. */
  times?: [string, number][] | null;
  coverage?: (MethodSummary & { isCalled: boolean })[] | null;
}

export interface Description {
  pharo: string;
  build: string;
  capabilities: string[];
  startupErrors: Failure[];
  memo: string | null;
}

export interface Repository {
  name: string;
  /** Null where Iceberg has no clone of it, as for those that Pharo ships with. */
  location: string | null;
  branch: string | null;
  /** Those that are loaded. */
  packages: string[];
  /** How the image differs from the commit. */
  changes: { key: string; verb: 'added' | 'changed' | 'removed' }[];
  /** Why git could not be read. */
  fault?: string;
}

export type MethodSummary = Omit<MethodDefinition, 'source'>;

export interface PageRange {
  offset: number;
  limit: number;
}

export interface MethodPage {
  total: number;
  methods: MethodDefinition[];
}

export type MethodSearchKind = 'senders' | 'implementors' | 'references' | 'source';

type Owner = { className: string; side: Side };

/** What each of the bridge's operations takes and answers. Each is a subclass of PhAOperation. */
export interface Operations
  extends BrowseOperations,
    LoadOperations,
    RefactorOperations,
    DebugOperations,
    ContextOperations,
    ExtensionOperations {
  describe: [Record<string, never>, Description];
  save: [{ memo: string }, true];
  evaluate: [
    { code: string; limit: number },
    (
      | { valueClass: string; value?: string; printFailure?: Failure }
      | { problems: CompilerNotice[]; variables: string[] }
    ),
  ];
  apply: [
    { steps: Step[]; renames: Rename[]; strict: boolean; seen?: number },
    { stale: true } | { stale?: undefined; problems: StepNotice[]; warnings: StepNotice[] },
  ];
  initialize: [{ className: string }, true];
  loadBaseline: [
    { name: string; directory: string; groups: string[]; clones: Record<string, string>; packages: string[] },
    { resolved?: string[] | null; loadedNow: string[]; leftOut: string[] },
  ];
  isAsSaved: [{ reports: number }, boolean];
  followCheckout: [
    { location: string; packages: string[]; dirty: string[]; seen: number; bridge: string; digest: string },
    true,
  ];
  repositories: [Record<string, never>, Repository[]];
  definitions: [{ references: Reference[] }, (Definition | null)[]];
  packages: [{ names: string[] }, Definition[]];
  outlinePackage: [{ name: string }, { classes: ClassDefinition[]; extensions: MethodSummary[] } | null];
  methods: [{ className: string; withSource: boolean }, (MethodSummary & { source?: string })[]];
  lookUp: [MethodReference, { isFromTrait: boolean; method: MethodDefinition } | null];
  names: [{ kind: 'package' | 'class' | 'selector' } | ({ kind: 'understood' | 'variable' } & Owner), string[]];
  unimplemented: [{ selectors: string[] }, string[]];
  search: [
    {
      kind: MethodSearchKind;
      query: string;
      except: string[];
      className?: string;
      package?: string;
      hits: PageRange;
      symbols: PageRange;
    },
    { hits: MethodPage; symbols: MethodPage },
  ];
  projectPackage: [
    { name: string; from?: number; only?: string },
    {
      files: {
        className: string;
        definition: ClassDefinition | null;
        methods: [side: Side, selector: string, protocol: string, source: string][];
      }[];
      next?: number | null;
    },
  ];
  fingerprints: [{ names: string[] }, (number | null)[]];
  critiques: [{ references: Reference[]; deep: boolean }, Critique[]];
  test: [{ references: Reference[]; skip: number; seconds?: number; timed?: boolean; cover?: Reference[] }, TestRun];
}

export type OperationName = keyof Operations;
export type ParamsOf<Name extends OperationName> = Operations[Name][0];
export type ResultOf<Name extends OperationName> = Operations[Name][1];

export type Reply<Result = unknown> = (
  | { result: Result; failure?: undefined }
  | { failure: Failure; result?: undefined }
) & { transcript?: string; notes?: string[] };

export type BridgeEvent =
  | { event: 'progress'; id: number; step: string | null; count: [number, number] | null; remaining: number }
  | { event: 'changes'; changes: ImageChange[] }
  | { event: 'backgroundError'; failure: Failure }
  | { event: 'signal'; topic: string; data?: unknown };

/** The offset in a JavaScript string of a position that Pharo gave. */
export function offsetOfPosition(source: string, position: number): number {
  let offset = 0;
  for (let seen = 1; seen < position && offset < source.length; seen++) {
    offset += (source.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
  }
  return offset;
}
