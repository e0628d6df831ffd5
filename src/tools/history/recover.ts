import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import * as z from 'zod';
import { type Change, classesRemovedBy, keyOfChange, packagesOf } from '../../code/change.ts';
import { renderSummary, renderWritten, summarize } from '../../code/summary.ts';
import { parseTarget } from '../../code/target.ts';
import { commit, objectionsOf } from '../../editing/commit.ts';
import { EditRefused, type Plan } from '../../editing/plan.ts';
import { refuseOrphans } from '../../editing/plan-remove.ts';
import { type CodeEvent, packageOfEvent, UNPACKAGED } from '../../epicea/events.ts';
import { Replay } from '../../epicea/replay.ts';
import { type Session, sessionsAt } from '../../epicea/sessions.ts';
import { workIn } from '../../epicea/work.ts';
import { Refusal } from '../../support/errors.ts';
import { didYouMean } from '../../support/nearest.ts';
import { pacer } from '../../support/pace.ts';
import { count, lines, listSome } from '../../support/text.ts';
import type { Call } from '../../workspace/call.ts';
import type { CodeBase } from '../../workspace/code-base.ts';
import { defineTool, imageArgument, targetsArgument } from '../tool.ts';
import { concerns } from './concerns.ts';
import { diffOf } from './diff.ts';

const SESSIONS_SHOWN = 15;
const NO_WORK = { changes: 0, unsaved: 0, packages: [] };

const input = z.object({
  from: z.string().min(1).describe("An image file or its folder, to list its sessions; or one session's .ombu file"),
  session: z.string().optional().describe('A session of that image, to preview as a diff'),
  whole: z.boolean().optional().describe('Take the changes from before the last save too'),
  only: targetsArgument('Take only the changes to these packages, classes or methods').optional(),
  apply: z.boolean().optional().describe('Make the previewed changes, as one change set'),
  force: z.boolean().optional().describe('Also overwrite code that has changed here since'),
  image: imageArgument,
});

type Listing = { sessions: (Session & { changes: number; unsaved: number; packages: string[] })[]; more: number };

interface Recovery {
  session: string;
  changes: Change[];
  conflicts: string[];
  /** Changes that were left out, because the image had been saved with them. */
  saved: number;
  damaged: number;
  written?: { entry: number; files: string[]; faults: string[] };
}

export const recover = defineTool({
  name: 'recover',
  effect: 'changes',
  commits: true,
  description:
    'Get code back from the Epicea log of an image that crashed outside pharo-agent: list its sessions, preview one, then apply it as one change set.',
  input,
  bare: ['from', 'session'],
  example: '~/Pharo/images/work',
  keywords: 'lost unsaved work died killed froze quit without saving rescue salvage ombu replay code changes',
  async run(args, call): Promise<Listing | Recovery> {
    const path = resolve(call.workspace.options.directory, args.from);
    if (!existsSync(path)) throw new Refusal(`There is no file or folder ${path}.`);
    const sessions = sessionsAt(path);
    if (sessions.length === 0)
      throw new Refusal(
        `There is no Epicea log at ${path}. Pharo keeps them in pharo-local/ombu-sessions, beside the image.`,
      );
    const names = sessions.map(({ name }) => name);
    const name = path.endsWith('.ombu') ? names[0] : args.session?.replace(/\.ombu$/, '');
    if (name === undefined && !args.apply) return list(sessions, call);
    const session = sessions.find((each) => each.name === name);
    if (session) return recoverFrom(session, args, call);
    const next = didYouMean(name ?? '', names) || ` It has ${listSome(names)}.`;
    throw new Refusal(name ? `${path} has no session ${name}.${next}` : `Name the session to apply.${next}`);
  },
  render: (result) => ('sessions' in result ? renderListing(result) : renderRecovery(result)),
  whenCut: () => 'Preview a part with only.',
});

async function list(sessions: Session[], { signal }: Call): Promise<Listing> {
  const shown: Listing['sessions'] = [];
  for (const session of sessions.slice(0, SESSIONS_SHOWN)) {
    const { changes, unsaved, packages } = session.fault ? NO_WORK : await workIn(session, 'none', signal);
    shown.push({ ...session, changes, unsaved, packages });
  }
  return { sessions: shown, more: sessions.length - shown.length };
}

async function recoverFrom(session: Session, args: z.output<typeof input>, call: Call): Promise<Recovery> {
  const targets = args.only?.map(parseTarget);
  const { events, ...work } = await workIn(session, args.whole ? 'all' : 'unsaved', call.signal);
  if (work.damaged > 0 && work.changes === 0)
    throw new Refusal(`${session.path} holds no change that can be read. Is it an Epicea log?`);
  const replay = new Replay(await codeBaseFor(events, call, args.image));
  const pace = pacer(call.signal);
  for (const event of events) {
    await pace();
    await replay.play(event);
  }
  const changes = wanted(replay.plan.changes, targets);
  const keys = new Set(changes.map(keyOfChange));
  const conflicts = replay.conflicts.filter((key) => keys.has(key));
  const result = {
    session: session.name,
    changes,
    conflicts,
    saved: work.changes - events.length,
    damaged: work.damaged,
  };
  if (!args.apply || changes.length === 0) return result;
  if (conflicts.length > 0 && !args.force) {
    throw new Refusal(
      `Nothing was changed, because ${listSome(conflicts)} changed here since. Leave that out with only, or overwrite it with force.`,
    );
  }
  return { ...result, written: await write(replay.plan, changes, call) };
}

async function write(plan: Plan, changes: Change[], call: Call): Promise<Recovery['written']> {
  await refuseHomeless(plan, changes);
  refuseOrphans(plan, new Set(classesRemovedBy(changes)));
  const checkoutPackages = plan.checkoutPackages.filter((name) => packagesOf(changes).includes(name));
  // Work that was cut short may well name a class or variable that it never got to define.
  const committed = await commit(plan.codeBase, call, { origin: 'edit', changes, checkoutPackages }, false);
  if (committed.entry !== undefined)
    return { entry: committed.entry, files: committed.files, faults: committed.faults };
  throw new EditRefused([
    { message: 'Nothing was changed. Leave these out with only:' },
    ...(await objectionsOf(plan, committed.problems)),
  ]);
}

/** Only an image can tell whether a package that the checkout lacks is Pharo's, or new. */
async function codeBaseFor(events: CodeEvent[], call: Call, image: string | undefined): Promise<CodeBase> {
  const codeBase = await call.codeBase(image);
  const known = new Set([...codeBase.projectPackages, UNPACKAGED]);
  for (const event of events) {
    if (event.kind === 'define' && event.after.kind === 'package') known.add(event.after.name);
    if (event.kind === 'renamePackage') known.add(event.to);
  }
  const isEnough = codeBase.live || events.every((event) => known.has(packageOfEvent(event)));
  return isEnough ? codeBase : call.codeBase(image, { needsImage: true });
}

/** A new package comes along with whatever is taken of its contents. */
function wanted(changes: Change[], targets: ReturnType<typeof parseTarget>[] | undefined): Change[] {
  if (!targets) return changes;
  const chosen = new Set(changes.filter((change) => targets.some((target) => concerns(change, target))));
  const packages = packagesOf([...chosen]);
  return changes.filter(
    (each) => chosen.has(each) || (each.after?.kind === 'package' && packages.includes(each.after.name)),
  );
}

async function refuseHomeless(plan: Plan, changes: Change[]): Promise<void> {
  const defined = new Set(changes.flatMap(({ after }) => (after?.kind === 'class' ? after.name : [])));
  for (const { after } of changes) {
    if (after?.kind !== 'method' || defined.has(after.className)) continue;
    const isUncheckable = !plan.codeBase.live && after.protocol.startsWith('*');
    if (isUncheckable || (await plan.codeBase.definition({ kind: 'class', name: after.className }))) continue;
    throw new Refusal(
      `Nothing was changed, because there is no class ${after.className} here. It was made earlier: pass whole, or recover the session before this one first.`,
    );
  }
}

function renderListing({ sessions, more }: Listing): string {
  return lines(
    sessions.map(({ name, modified, fault, changes, unsaved, packages }) => {
      const work =
        changes > 0 ? `${count(changes, 'change')}, ${unsaved} unsaved, in ${listSome(packages, 3)}` : 'no change';
      return `${name}  ${modified.slice(0, 16).replace('T', ' ')} UTC  ${fault ?? work}`;
    }),
    more > 0 && `And ${more} older, whose names are those of their files.`,
    'Pass one as session to preview it.',
  );
}

function renderRecovery({ session, changes, conflicts, saved, damaged, written }: Recovery): string {
  const notes = lines(
    saved > 0 && `Left out: ${count(saved, 'change')} from before the image's last save. Pass whole to take them too.`,
    damaged > 0 && `Skipped: ${count(damaged, 'damaged entry', 'damaged entries')} of the log.`,
  );
  if (changes.length === 0) return lines(`${session} holds nothing that is missing here.`, notes);
  const summary = renderSummary(summarize(changes));
  if (written) return lines(`Recovered from ${session}: ${summary}. ${renderWritten(written)}`, written.faults, notes);
  return lines(
    `Preview of ${session}: ${summary}. Pass apply to make these changes.`,
    conflicts.length > 0 && `Changed here since, so apply needs force: ${listSome(conflicts, 10)}`,
    notes,
    changes.map(diffOf),
  );
}
