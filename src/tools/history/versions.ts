import * as z from 'zod';
import { type Change, keyOfChange } from '../../code/change.ts';
import {
  type Definition,
  type MethodDefinition,
  type MethodReference,
  methodName,
  sameDefinition,
} from '../../code/definition.ts';
import { parseTarget } from '../../code/target.ts';
import { codeEventOf } from '../../epicea/events.ts';
import { readLog } from '../../epicea/log.ts';
import { type Session, sessionsAt } from '../../epicea/sessions.ts';
import type { Journal } from '../../journal/journal.ts';
import { asStored } from '../../smalltalk/tonel/stored.ts';
import { UsageError } from '../../support/errors.ts';
import { count, duration, indent, lines } from '../../support/text.ts';
import type { Call } from '../../workspace/call.ts';
import { noSuchMethod } from '../../workspace/targets.ts';
import { defineTool, imageArgument, offsetArgument } from '../tool.ts';

interface Version {
  /** Null where the method was removed. */
  method: MethodDefinition | null;
  from: string;
  time?: string;
}

type Step = Omit<Version, 'method'> & Change;

export const versions = defineTool({
  name: 'versions',
  effect: 'reads',
  description:
    "Show each version of a method, newest first, from the journal and the image's Epicea logs. A removed method has them too. To go back to one, pass it to edit.",
  input: z.object({
    target: z.string().describe('A method, such as Cart>>total'),
    limit: z.int().min(1).max(1000).default(10).describe('How many to show'),
    offset: offsetArgument,
    image: imageArgument,
  }),
  bare: ['target'],
  example: "'Cart>>total'",
  keywords: 'older earlier previous former source revisions used to look like before deleted method evolution',
  async run({ target: text, limit, image }, call) {
    const target = parseTarget(text);
    if (target.kind !== 'method')
      throw new UsageError(`${text} is not a method. For a class or package, use history with target.`);
    const codeBase = await call.codeBase(image);
    const key = methodName(target);
    const sessions = sessionsAt(call.image(image).folder.image).reverse();
    for (const { path, fault } of sessions) if (fault) call.notify(`${path} is left out, since it is ${fault}.`);
    const readable = sessions.filter(({ fault }) => !fault);
    const all = merge(
      journalVersions(call.workspace.writer.journal, key),
      await epiceaVersions(readable, target, call),
    );
    const current = await codeBase.definition(target);
    if (!current && all.length === 0) throw await noSuchMethod(codeBase, target);
    // Without an image, only the project's own methods have a present state that can be told.
    const isKnown =
      current !== null ||
      codeBase.live !== undefined ||
      codeBase.placeOf({ kind: 'class', name: target.className }) !== undefined;
    if (isKnown && !isSame(all.at(-1)?.method, current))
      all.push({ method: current, from: codeBase.placeOf(target) ? 'the checkout' : 'the image' });
    return { key, total: all.length, isKnown, versions: all.reverse().slice(0, limit) };
  },
  render: ({ key, total, isKnown, versions: shown }) =>
    lines(
      `${count(total, 'version')} of ${key}`,
      shown.map(({ method, from, time }, index) => {
        const age =
          time && `${duration(Math.max(1000, Math.round((Date.now() - Date.parse(time)) / 1000) * 1000))} ago`;
        const hasMoved = shown.some((other) => method && other.method && other.method.package !== method.package);
        const about = [index === 0 && isKnown && 'current', from, age, method?.protocol, hasMoved && method?.package]
          .filter(Boolean)
          .join(', ');
        return `=== ${total - index}: ${about}\n${indent(method?.source ?? '(removed)')}`;
      }),
      total > shown.length && 'Raise limit for the older ones.',
    ),
});

function isSame(a: Definition | null | undefined, b: Definition | null): boolean {
  return sameDefinition(a && asStored(a), b && asStored(b));
}

/** Oldest first. What a change started from is a version too, where no earlier change led to it. */
function versionsOf(steps: Step[]): Version[] {
  const found: Version[] = [];
  for (const { before, after, from, time } of steps) {
    if (before && !isSame(found.at(-1)?.method, before))
      found.push({ method: before as MethodDefinition, from: `before ${from}` });
    if (!isSame(found.at(-1)?.method, after)) found.push({ method: after as MethodDefinition | null, from, time });
  }
  return found;
}

function journalVersions(journal: Journal, key: string): Version[] {
  return versionsOf(
    journal
      .after(0)
      .flatMap(({ number, time, changes }) =>
        changes.filter((each) => keyOfChange(each) === key).map((each) => ({ ...each, from: `entry ${number}`, time })),
      ),
  );
}

async function epiceaVersions(sessions: Session[], method: MethodReference, { signal }: Call): Promise<Version[]> {
  // STON escapes the rest, so only the letters of a selector are sure to be in an entry as they are.
  const sign = /^\w*/.exec(method.selector)?.[0] ?? '';
  const mayMatter = (text: string): boolean => text.includes('EpMethod') && text.includes(sign);
  const steps: Step[] = [];
  for (const session of sessions) {
    for await (const entry of readLog(session, { signal, mayMatter })) {
      if (entry === 'damaged') continue;
      const code = codeEventOf(entry.event);
      if (code?.kind !== 'define' && code?.kind !== 'remove') continue;
      const change = { before: code.before, after: code.kind === 'define' ? code.after : null };
      if (keyOfChange(change) === methodName(method)) steps.push({ ...change, from: 'Epicea', time: entry.time });
    }
  }
  return versionsOf(steps);
}

/** The journal's order stands. A version that only Epicea has goes just before the next one that both have. */
function merge(journal: Version[], epicea: Version[]): Version[] {
  const merged: Version[] = [];
  let next = 0;
  let pending: Version[] = [];
  for (const version of epicea) {
    const index = journal.findIndex((each, at) => at >= next && isSame(each.method, version.method));
    if (index >= 0) {
      merged.push(...journal.slice(next, index), ...pending, journal[index] as Version);
      [next, pending] = [index + 1, []];
    } else if (![...journal, ...merged, ...pending].some((each) => isSame(each.method, version.method)))
      pending.push(version);
  }
  return [...merged, ...pending, ...journal.slice(next)];
}
