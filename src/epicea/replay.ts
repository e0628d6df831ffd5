import { keyOfChange } from '../code/change.ts';
import {
  type ClassDefinition,
  type Definition,
  keyOf,
  type MethodDefinition,
  packageOf,
  sameDefinition,
} from '../code/definition.ts';
import { foundationsOf } from '../editing/commit.ts';
import { Plan } from '../editing/plan.ts';
import { currentMethods } from '../refactoring/moves.ts';
import { planSteps } from '../refactoring/steps.ts';
import { asStored } from '../smalltalk/tonel/stored.ts';
import type { CodeBase } from '../workspace/code-base.ts';
import { type CodeEvent, UNPACKAGED } from './events.ts';

/** Plays the events of a log over a code base, into one change set. */
export class Replay {
  readonly plan: Plan;
  /** Every state that the log shows of each definition. Code that is in none of them was changed elsewhere. */
  readonly #states = new Map<string, Definition[]>();

  constructor(codeBase: CodeBase) {
    this.plan = new Plan(codeBase);
  }

  /** The keys whose present code the log never saw, and which the change set would overwrite. */
  get conflicts(): string[] {
    const isSeen = (key: string, now: Definition): boolean =>
      this.#states.get(key)?.some((state) => sameDefinition(comparable(state), comparable(now))) ?? true;
    return this.plan.changes.filter((each) => each.before && !isSeen(keyOfChange(each), each.before)).map(keyOfChange);
  }

  async play(event: CodeEvent): Promise<void> {
    switch (event.kind) {
      case 'define':
        this.#saw(event.before, event.after);
        return this.#define(event.after);
      case 'remove':
        this.#saw(event.before.kind === 'method' ? event.before : null);
        return this.#remove(event.before);
      case 'amend':
        return this.#define({ ...((await this.#current(event.after)) ?? event.after), ...event.fields });
      case 'renameClass':
        return this.#renameClass(event.from, event.after);
      case 'renamePackage':
        return this.#renamePackage(event.from, event.to);
      case 'renameTag':
        for (const each of await this.#contentsOf(event.package))
          if (each.kind === 'class' && each.tag === event.from) this.plan.set({ ...each, tag: event.to });
    }
  }

  #saw(...states: (Definition | null)[]): void {
    for (const state of states) {
      if (!state) continue;
      const earlier = this.#states.get(keyOf(state));
      if (earlier) earlier.push(state);
      else this.#states.set(keyOf(state), [state]);
    }
  }

  async #current<D extends Definition>(definition: D): Promise<D | null> {
    await this.plan.load([definition]);
    return this.plan.current(definition) as D | null;
  }

  /** A method that Pharo compiles while it makes a class is logged before the class has its package. */
  async #housed(definition: Definition): Promise<Definition> {
    if (definition.kind !== 'method' || definition.protocol.startsWith('*')) return definition;
    const owner = { kind: 'class', name: definition.className } as const;
    await this.plan.load([owner]);
    return { ...definition, package: this.plan.current(owner)?.package ?? definition.package };
  }

  async #define(logged: Definition): Promise<void> {
    const definition = await this.#housed(logged);
    const container = { kind: 'package', name: packageOf(definition) } as const;
    if (container.name !== UNPACKAGED && !(await this.#current(container))) this.plan.set(container);
    const old = await this.#current(definition);
    if (definition.kind === 'class' && (old as ClassDefinition | null)?.package !== definition.package) {
      for (const each of await currentMethods(this.plan, definition.name))
        if (!each.protocol.startsWith('*')) this.plan.set({ ...each, package: definition.package });
    }
    this.plan.set(definition);
  }

  async #remove(logged: Definition): Promise<void> {
    const definition = await this.#current(logged);
    if (!definition) return;
    const contents =
      definition.kind === 'method'
        ? []
        : await (definition.kind === 'class'
            ? currentMethods(this.plan, definition.name)
            : this.#contentsOf(definition.name));
    for (const each of contents) await this.#remove(each);
    this.plan.remove(definition);
  }

  async #renameClass(from: string, renamed: ClassDefinition): Promise<void> {
    const old = await this.#current({ ...renamed, name: from });
    if (!old) return;
    const to = renamed.name;
    if (!(await this.#current(renamed))) {
      await planSteps(this.plan, [{ step: 'renameClass', className: from, to, dependents: this.#builtOn(from) }]);
      return;
    }
    // This part of the work has reached the code base already, by a commit or an earlier recovery.
    const methods = await currentMethods(this.plan, from);
    await this.#remove(old);
    for (const after of [{ ...old, name: to }, ...methods.map((each) => ({ ...each, className: to }))])
      await this.play({ kind: 'define', before: null, after });
  }

  /** Those of the replay's own classes that name another in their definition. */
  #builtOn(name: string): string[] {
    return this.plan.plannedDefinitions.flatMap((each) =>
      each.kind === 'class' && foundationsOf(each).includes(name) ? each.name : [],
    );
  }

  async #renamePackage(from: string, to: string): Promise<void> {
    for (const each of await this.#contentsOf(from))
      await this.#define({ ...each, package: to, ...(each.kind === 'method' && { protocol: `*${to}` }) });
    await this.#remove({ kind: 'package', name: from });
  }

  /** Its classes, and its methods whose classes are elsewhere. */
  async #contentsOf(name: string): Promise<(ClassDefinition | MethodDefinition)[]> {
    const { classes, extensions } = await this.plan.codeBase.contentsOf(name);
    await this.plan.load([...classes, ...extensions]);
    const untouched = [...classes, ...extensions].flatMap((each) =>
      this.plan.has(each) ? [] : (this.plan.current(each) ?? []),
    );
    return [...untouched, ...this.plan.plannedDefinitions].flatMap((each) =>
      each.kind !== 'package' && each.package === name && (each.kind === 'class' || each.protocol.startsWith('*'))
        ? each
        : [],
    );
  }
}

/** A class's comment and place have events of their own, so its logged definitions may lag in those. */
function comparable(definition: Definition): Definition {
  if (definition.kind === 'class') return { ...definition, comment: '', package: '', tag: '' };
  return asStored(definition.kind === 'method' ? { ...definition, protocol: '', package: '' } : definition);
}
