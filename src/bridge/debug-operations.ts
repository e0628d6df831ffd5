import type { MethodReference } from '../code/definition.ts';
import type { Reference } from '../code/target.ts';
import type { Failure, Frame } from './operations.ts';

export const DEBUG_ACTIONS = [
  'show',
  'evaluate',
  'into',
  'over',
  'out',
  'restart',
  'retry',
  'resume',
  'return',
  'start',
  'run',
  'drop',
  'list',
] as const;

export type DebugAction = (typeof DEBUG_ACTIONS)[number];

export interface Value {
  text: string;
  className: string;
  /** Null where the text says all that there is. */
  handle: string | null;
}

export type Variable = Value & { name: string };

export interface StoppedFrame extends Omit<Frame, 'times'> {
  index: number;
  /** Its method has been edited since it began. */
  isEdited: boolean;
}

export interface FrameView {
  selected: number;
  total: number;
  frames: StoppedFrame[];
  source: string;
  receiver: Variable;
  variables: Variable[];
  fields: Variable[];
  /** Of all the receiver's variables, where `fields` has the first few. */
  fieldCount: number;
}

/** The last three states have no stack any more. */
export interface StackSummary {
  handle?: string;
  state: 'error' | 'breakpoint' | 'step' | 'timeout' | 'finished' | 'recursion' | 'terminated';
  test: string | null;
  cause: Failure | null;
}

export interface Stop extends StackSummary {
  view?: FrameView | null;
  /** Its ensure: blocks, or its test's tearDown, ran when it failed. */
  isCleanedUp?: boolean;
  /** It has been through an error, so reaching its end proves little. */
  hasFailed: boolean;
  returned?: Value;
  value?: Value;
}

export type DebugResult = Stop | { stacks: StackSummary[] } | { dropped: string } | { evaluated: Value };

export interface Probe extends MethodReference {
  id: string;
  line: number;
  text: string;
  condition: string | null;
  watch: string | null;
  hits: number;
  values: string[];
  isLapsed: boolean;
}

export interface Inspection extends Value {
  total: number;
  unit: 'variable' | 'element' | 'character';
  parts?: Variable[];
  characters?: string;
  picture?: { png: string; width: number; height: number; isScaled: boolean };
}

export interface ProcessSummary {
  handle: string;
  name: string;
  priority: number;
  state: 'running' | 'waiting' | 'suspended';
  owner: 'user' | 'pharo' | 'bridge';
  stack: Frame[];
}

/** Its counts are samples: in the method itself, and with all that it calls. */
export type ProfiledMethod = MethodReference & Pick<Frame, 'isScript' | 'alias'> & { own: number; total: number };

export interface Profile {
  milliseconds: number;
  samples: number;
  hottest: ProfiledMethod[];
  project: ProfiledMethod[];
}

type OrRefusal<Result> = Result | { refusal: string };

/** The bridge's operations on live objects and processes. Each is a subclass of PhADebuggingOperation. */
export interface DebugOperations {
  debug: [
    {
      action: DebugAction;
      handle?: string;
      frame?: number;
      code?: string;
      test?: Reference;
      times?: number;
      library?: boolean;
    },
    OrRefusal<DebugResult>,
  ];
  breakpoints: [
    { method?: MethodReference; line?: number; at?: string; condition?: string; watch?: string; remove?: string },
    OrRefusal<{ added: string | null; removed: Probe[]; probes: Probe[] }>,
  ];
  inspect: [{ handle?: string; code?: string; offset: number; raw?: boolean }, OrRefusal<Inspection>];
  processes: [
    { handle?: string; end?: string },
    OrRefusal<{ ended: (ProcessSummary & { isUnwound: boolean }) | null; total: number; processes: ProcessSummary[] }>,
  ];
  profile: [{ code: string; repeat: number }, OrRefusal<Profile>];
}
