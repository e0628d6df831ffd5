import * as z from 'zod';
import { keyOfChange, verbOf } from '../../code/change.ts';
import { keyOf } from '../../code/definition.ts';
import { formatProblem } from '../../code/problem.ts';
import { renderWritten } from '../../code/summary.ts';
import { parseReference, referenceKey } from '../../code/target.ts';
import { mountNotices } from '../../mount/mount.ts';
import { Refusal } from '../../support/errors.ts';
import { count, lines, listSome, section } from '../../support/text.ts';
import { asHeldEdit, conflictsAt, HeldEdits } from '../../sync/held-edits.ts';
import { isInStep, standingNotices } from '../../sync/notices.ts';
import type { SyncState } from '../../sync/synchronizer.ts';
import { renderSideEffects } from '../../workspace/side-effects.ts';
import { defineTool, imageArgument } from '../tool.ts';
import { diffOf } from './diff.ts';

const DIFFS_SHOWN = 20;

function unseenNotice(keys: string[]): string {
  return (
    `Changed in the image unseen, and so in no file: ${listSome(keys, DIFFS_SHOWN)}. ` +
    'The image runs its own version; the resolve tool keeps or drops it.'
  );
}

/** Slots and frameworks generate code that is meant for no file. The image still runs all that the files hold. */
function runsTheFiles(state: SyncState, unannounced: { verb: string }[]): boolean {
  return isInStep(state) && unannounced.every(({ verb }) => verb === 'added');
}

export const sync = defineTool({
  name: 'sync',
  effect: 'reads',
  description:
    'Take in pending edits on both sides, and say whether the image and the files are in step. Lists each error, and shows each conflict.',
  input: z.object({
    waitForMount: z.boolean().optional().describe('Also wait until the projection of the image is complete'),
    quick: z.boolean().optional().describe('Do not look for changes that Pharo did not announce'),
    image: imageArgument,
  }),
  example: '',
  keywords: 'status state conflicts out of date stale reload files differ',
  async run({ waitForMount, quick, image: id }, call) {
    const image = call.image(id);
    if (id === undefined && !waitForMount && !image.isUp) {
      const errors = (await call.workspace.checkout()).problems().filter(({ severity }) => severity === 'error');
      const state: SyncState = { errors, conflicts: [], waiting: [], unadopted: [] };
      return { image: undefined, state, mount: undefined, linked: [], changes: [], unannounced: [], diffs: [] };
    }
    if (waitForMount) await image.request('awaitMount', {});
    const { state, mount, linked, pushed, unannounced = [] } = await image.request('sync', { compare: !quick });
    call.standing = [];
    const checkout = state?.conflicts.length ? await call.workspace.checkout() : undefined;
    const diffs = (state?.conflicts ?? []).map(({ key, base, image: after }) => {
      const before = checkout?.definition(key) ?? null;
      return before || after ? diffOf({ before, after }) : `=== ${base ? keyOf(base) : key}`;
    });
    return {
      image: image.id,
      state: state as SyncState,
      mount,
      linked,
      changes: pushed,
      unannounced: unannounced.map((change) => ({ key: keyOfChange(change), verb: verbOf(change) })),
      diffs: diffs.concat(unannounced.slice(0, DIFFS_SHOWN).map(diffOf)),
    };
  },
  render({ image, state, mount, linked, changes, unannounced, diffs }) {
    if (!image)
      return lines(
        'No image is running. One takes in the files when it starts.',
        section('Broken', state.errors.map(formatProblem)),
      );
    const packages = linked.length > 0 ? count(linked.length, 'linked package') : 'no linked package';
    return lines(
      runsTheFiles(state, unannounced)
        ? `Image ${image} is in step with the checkout (${packages}).`
        : `Image ${image} is not in step with the checkout.`,
      renderSideEffects({ changes }),
      standingNotices(state, 100),
      unannounced.length > 0 && unseenNotice(unannounced.map(({ key }) => key)),
      state.icebergFault && `Iceberg does not know the checkout: ${state.icebergFault}`,
      mount ? mountNotices(mount, 100) : [],
      mount?.fault && `It is not projected: ${mount.fault}`,
      diffs.length > 0 && 'From the file (-) to what the image had (+):',
      diffs,
    );
  },
  outcome: ({ state, mount, unannounced }) =>
    runsTheFiles(state, unannounced) && !(mount && mountNotices(mount).length > 0) ? 'done' : 'failed',
});

export const resolve = defineTool({
  name: 'resolve',
  effect: 'changes',
  description: 'End a conflict between the image and a file by keeping one version. The other stays in the history.',
  input: z.object({
    target: z.string().describe('The method in conflict, or a class for all of its conflicts'),
    keep: z.enum(['image', 'file']).describe('Whose version both sides get'),
    image: imageArgument,
  }),
  bare: ['target', 'keep'],
  example: "'Cart>>total' image",
  keywords: 'conflict merge both sides changed choose winner',
  async foresee({ target, keep, image: id }, call) {
    const image = call.image(id);
    const { unannounced = [] } = image.isUp ? await image.request('sync', { compare: true }) : {};
    const checkout = await call.workspace.checkout();
    const conflicts = new HeldEdits(image.folder).conflicts.concat(unannounced.map(asHeldEdit));
    return conflictsAt(conflicts, referenceKey(parseReference(target))).flatMap(({ key, image: inImage }) => {
      const inFile = checkout.definition(key) ?? null;
      if (!inFile && !inImage) return [];
      return keep === 'image' ? { before: inFile, after: inImage } : { before: inImage, after: inFile };
    });
  },
  async run({ target, keep, image }, call) {
    const key = referenceKey(parseReference(target));
    const committed = await call.image(image).request('resolve', { key, keep });
    if (committed.entry === undefined)
      throw new Refusal(`Pharo refuses the image's version of ${key}: ${committed.problems[0]?.message}`);
    return { key, keep, entry: committed.entry, files: committed.files };
  },
  render: ({ key, keep, ...written }) => `Kept the ${keep}'s version of ${key}. ${renderWritten(written)}`,
});

export const adopt = defineTool({
  name: 'adopt',
  effect: 'changes',
  description: 'Write a package that exists only in the image to the checkout, and keep the two in step from then on.',
  input: z.object({ package: z.string().describe('Its name'), image: imageArgument }),
  bare: ['package'],
  example: 'Shop-Experiments',
  keywords: 'export save file out new package track add to project',
  async foresee({ package: name, image }, call) {
    const definitions = await call.image(image).ask('packages', { names: [name] });
    return definitions.map((after) => ({ before: null, after }));
  },
  async run({ package: name, image }, call) {
    const codeBase = await call.codeBase(image, { needsImage: true });
    if (!codeBase.checkout)
      throw new Refusal(
        'A scratch image or a fork never writes to the checkout. Read the code there, and edit it into a linked image.',
      );
    const { entry, keys, files } = await call.image(image).request('adopt', { name });
    return { package: name, entry, files, definitions: keys.length };
  },
  render: ({ package: name, definitions, ...written }) =>
    `Adopted ${name}, ${count(definitions, 'definition')}. ${renderWritten(written)}`,
});
